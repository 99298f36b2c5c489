// Imports a CSV file. Only a file that has passed a dry run, with the same options, can be imported.
import {link} from '../lib/address.js';
import {upload} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {number} from '../lib/format.js';
import {badge, checkbox, failure, field, panel, signInButton, submitted, table} from '../lib/parts.js';
import {token} from '../lib/session.js';

const COUNTS = ['created', 'updated', 'unchanged', 'skipped', 'failed'];

export function showImport(draw) {
  const redraw = (outcome) => draw(h('div.import.stack',
    h('nav.crumbs', h('a', {href: link({import: null})}, '← Back to the list')),
    h('h1', 'Import products'),
    h('p.muted', 'Take a CSV export of Shopify, WooCommerce or this service. A dry run comes first.'),
    token() ? form(send, redraw, outcome?.busy) : h('p', signInButton()),
    h('div', {'aria-live': 'polite'}, outcome?.content)));

  async function send({file, ...options}, dryRun) {
    redraw({busy: true, content: h('p.muted', dryRun ? 'Checking the file…' : 'Importing…')});
    const query = new URLSearchParams(Object.entries({...options, dryRun}).filter(([, value]) => value));
    const answer = await upload('POST', `/products/import?${query}`, file, 'text/csv');
    const proceed = () => send({file, ...options}, false);
    redraw({content: answer.problem ? refusal(answer.problem) : result(answer.body, proceed)});
  }
  redraw();
}

const form = (send, forgetReport, busy) =>
  h('form.panel', {onsubmit: submitted((fields) => send(fields, true)), oninput: () => forgetReport()},
    h('fieldset.stack', {disabled: busy},
      field('File', {name: 'file', type: 'file', accept: '.csv,.tsv,.txt', required: true}),
      field('Currency for rows that name none, such as EUR', {name: 'currency', pattern: '[A-Z]{3}'}),
      field('Time zone of the dates of sales, such as Europe/Berlin', {name: 'timeZone', placeholder: 'UTC'}),
      checkbox('Also overwrite the stock of existing products', {name: 'stock', value: 'overwrite'}),
      checkbox('Leave out faulty rows, and import the others', {name: 'onError', value: 'skip'}),
      h('p', h('button.primary', 'Dry run'))));

const result = (report, proceed) => panel(report.dryRun ? 'Dry run: nothing is written yet' : 'Imported',
  badge('plain', report.format),
  h('ul.counts', COUNTS.map((name) => h('li', h('b', number(report[name])), ` ${name}`))),
  report.warnings.map(({message, rows}) => h('p.warning', message, rows.length > 0 && ` Rows: ${rows.join(', ')}.`)),
  faults(report.errors),
  report.ignoredColumns.length > 0 && h('p.muted', `Ignored columns: ${report.ignoredColumns.join(', ')}`),
  report.dryRun && h('p', h('button.primary', {type: 'button', onclick: proceed}, 'Import this file')));

const refusal = (problem) => panel('Refused', null, failure(problem), faults(problem.errors));

const faults = (errors = []) => errors.length > 0 &&
  table(['Row', 'Column', 'Fault'], errors.map((it) => ({cells: [it.row, it.column ?? it.field, it.cause]})));
