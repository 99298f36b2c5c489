import {h} from '../lib/dom.js';
import {number} from '../lib/format.js';
import {empty, panel, table} from '../lib/parts.js';
import {blockButton} from './actions.js';

export function clientPanel(clients) {
  const rows = clients.map((it) => ({
    key: it.client,
    cells: [h('code', it.client), number(it.notFoundPerSecond), number(it.emptyLoadsPerSecond), blockButton(it)],
  }));
  return panel('Clients', h('small', 'that read absent keys'),
    rows.length > 0 ? table(['Client', '#Absent/s', '#Loads/s', '#'], rows) : empty('Nobody is reading absent keys.'));
}
