import {link} from '../lib/address.js';
import {h} from '../lib/dom.js';
import {number} from '../lib/format.js';
import {empty, panel, table} from '../lib/parts.js';
import {pinButton} from './actions.js';

export function hotKeyPanel(cache) {
  const rows = cache.hotKeys.map(({key, readsPerSecond, loadsPerSecond}) => ({
    key,
    cells: [h('a', {href: link({domain: cache.name, key})}, h('code', key)),
      number(readsPerSecond), number(loadsPerSecond), pinButton(cache, key)],
  }));
  return panel('Hot keys', h('small', cache.name),
    rows.length > 0 ? table(['Key', '#Reads/s', '#Loads/s', '#'], rows) : empty('Nothing is being read.'));
}
