// The parts that every view is made of.
import {refresh} from './address.js';
import {h, render} from './dom.js';
import {askForToken} from './session.js';

/** Where a read can end, in the order in which it gets there. Each has a colour in base.css. */
export const SOURCES = {
  filter: 'Bloom filter',
  l1: 'L1 memory',
  l2: 'L2 Redis',
  stale: 'Stale copy',
  database: 'Database',
};

export const panel = (title, aside, ...content) => h('section.panel',
  {'aria-label': title, 'data-key': title, tabindex: -1}, h('header', h('h2', title), aside), content);

export const badge = (tone, text) => h(`span.badge.${tone}`, text);

export const empty = (text) => h('p.empty', text);

export const failure = (problem) => h('p.failure', {role: 'alert'}, problem.detail ?? problem.title);

export const button = (text, onclick, label) => h('button', {type: 'button', onclick, 'aria-label': label}, text);

export const field = (label, attributes) => h('label', label, h('input', attributes));

export const checkbox = (label, attributes) => h('label.check', h('input', {type: 'checkbox', ...attributes}), label);

export const signInButton = () => h('button.primary', {type: 'button', onclick: askForToken}, 'Sign in');

/** A heading that begins with # is that of a column of figures. */
export function table(headings, rows) {
  const align = (column) => ({class: headings[column].startsWith('#') && 'figure'});
  const head = headings.map((heading, column) => h('th', align(column), heading.replace('#', '')));
  const body = rows.map(({key, cells}) =>
    h('tr', {'data-key': key}, cells.map((cell, column) => h('td', align(column), cell))));
  return h('div.scroll', h('table', h('thead', h('tr', head)), h('tbody', body)));
}

/** A submit handler that passes the form's fields on, and ignores a second submit while the first is under way. */
export const submitted = (action) => async (event) => {
  event.preventDefault();
  const form = event.currentTarget;
  if (form.busy) return;
  form.busy = true;
  await action(Object.fromEntries(new FormData(form)));
  form.busy = false;
};

let noticeTimer;

/** Says how a write went, and then shows its effect. */
export async function report(writing, success) {
  const answer = await writing;
  const notice = document.querySelector('#notice');
  render(notice, answer.problem ? failure(answer.problem) : h('p', success));
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => render(notice), answer.problem ? 10_000 : 4000);
  refresh();
  return answer;
}
