// Shows the view that the address names, and shows it again whenever the address or the token changes.
import * as address from './lib/address.js';
import {render} from './lib/dom.js';
import {failure} from './lib/parts.js';
import * as session from './lib/session.js';

const root = document.querySelector('main');
const links = [...document.querySelectorAll('#views a')];
const account = document.querySelector('#account');
const dialog = document.querySelector('#sign-in');
const form = dialog.querySelector('form');
const service = document.title;
let showing = new AbortController();

async function show() {
  session.takeFromAddress();
  showing.abort();
  showing = new AbortController();
  const {signal} = showing;
  const link = links.find((each) => each.hash === `#/${address.view()}`) ?? links[0];
  const name = link.hash.slice(2);
  if (address.view() !== name) history.replaceState(null, '', link.hash);
  for (const each of links) each.ariaCurrent = each === link ? 'page' : null;
  document.title = `${link.textContent} · ${service}`;
  account.textContent = session.token() ? 'Sign out' : 'Sign in';

  const draw = (...content) => signal.aborted || render(root, ...content);
  const view = await import(`./${name}/view.js`).catch(() => null);
  if (!view) draw(failure({detail: 'The service cannot be reached. Reload the page once it is back.'}));
  else if (!signal.aborted) await view.show(draw, signal);
}

account.onclick = () => (session.token() ? session.signOut() : session.askForToken());
form.onsubmit = (event) => {
  event.preventDefault();
  session.signIn(form.elements.token.value.trim());
  form.reset();
};
form.onreset = () => dialog.close();
dialog.onclose = () => form.reset();
document.querySelector('#skip').onclick = () => root.focus();
address.onChange(show);
show();
