// The token. Session storage keeps it through a reload, and drops it with the tab.
import {refresh} from './address.js';

const KEY = 'token';

export const token = () => sessionStorage.getItem(KEY);

export const askForToken = () => document.querySelector('#sign-in').showModal();

export function signIn(given) {
  sessionStorage.setItem(KEY, given);
  refresh();
}

export function signOut() {
  sessionStorage.removeItem(KEY);
  refresh();
}

/** A sign-in link has the token in its fragment, which no browser sends. Replacing it keeps it from Back too. */
export function takeFromAddress() {
  if (!location.hash.startsWith('#token=')) return;
  const given = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
  history.replaceState(null, '', location.pathname);
  sessionStorage.setItem(KEY, given);
}
