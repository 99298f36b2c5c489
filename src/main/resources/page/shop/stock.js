import {h} from '../lib/dom.js';
import {number} from '../lib/format.js';
import {badge, failure, panel, table} from '../lib/parts.js';
import {source} from './source.js';

export function stockPanel(answer, locations) {
  const stock = answer.body;
  if (!stock) return panel('Stock', source(answer), failure(answer.problem));
  if (!stock.tracked) return panel('Stock', source(answer), h('p', badge('good', 'Always available')));
  const rows = (stock.locations ?? []).map(({location, onHand, reserved, available}) =>
    ({key: location, cells: [locations.label(location), ...[onHand, reserved, available].map(number)]}));
  return panel('Stock', source(answer),
    h('p', stock.available > 0 ? badge('good', `${number(stock.available)} available`) : badge('bad', 'Sold out')),
    rows.length > 0 && table(['Location', '#On hand', '#Held', '#Available'], rows));
}
