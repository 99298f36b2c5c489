import {path, write} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {field, panel, report, submitted} from '../lib/parts.js';
import {offer} from './prices.js';

export function repricePanel(product) {
  const {price, currency} = offer(product);
  const save = (fields) => {
    const change = {price: Number(fields.price)};
    const patch = currency === product.currency ? change : {prices: {[currency]: change}};
    // With the version, this cannot undo a change that somebody else has made meanwhile.
    const writing = write('PATCH', path`/products/${product.id}`, {...patch, version: product.version});
    return report(writing, 'Price changed.');
  };
  return panel('Change the price', null, h('form.row', {'data-key': product.id, onsubmit: submitted(save)},
    field(`Regular price in ${currency}`,
      {name: 'price', type: 'number', min: 0, step: 'any', value: price, required: true}),
    h('button', 'Save')));
}
