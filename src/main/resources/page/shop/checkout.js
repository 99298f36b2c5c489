// Holds stock, then buys or releases it. The hold's id is in the address, so a reload finds it again.
import {go, param, refresh} from '../lib/address.js';
import {path, write} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {moment} from '../lib/format.js';
import {button, failure, field, panel, report, submitted} from '../lib/parts.js';
import {money, offer} from './prices.js';

const STOCK_LIFE_MILLIS = 1100;
const ENDINGS = {confirmed: 'Bought', released: 'Released', expired: 'The hold has expired for'};

export function checkoutPanel(product, answer) {
  const hold = answer?.body;
  if (hold?.status === 'held') {
    const end = (step, success) => () => changeStock(path`/reservations/${hold.id}/${step}`, undefined, success);
    return panel('Buy', null, h('p', `Holding ${goods(hold)} until ${moment(hold.expiresAt)}.`),
      h('div.row', h('button.primary', {type: 'button', onclick: end('confirm', 'Bought.')}, 'Buy'),
        button('Release', end('release', 'Released.'))));
  }
  return panel('Buy', null,
    answer?.problem && failure(answer.problem),
    hold && h('p', `${ENDINGS[hold.status]} ${goods(hold)}.`),
    h('form.row', {onsubmit: submitted(({quantity}) => take(product, Number(quantity)))},
      field('Quantity', {name: 'quantity', type: 'number', min: 1, value: 1, required: true}),
      h('button.primary', 'Hold')));
}

const goods = ({lines}) => lines.map((line) => `${line.quantity} × ${money(line.price, line.currency)}`).join(', ');

async function take(product, quantity) {
  const {currency} = offer(product);
  const request = {lines: [{productId: product.id, quantity}], ...(currency !== product.currency && {currency})};
  const {body} = await changeStock('/reservations', request, 'Held.');
  if (body) go({hold: body.id, cursor: param('cursor')}, {replace: true});
}

async function changeStock(url, request, success) {
  const answer = await report(write('POST', url, request), success);
  // A stock figure may be a second old, so the first reading may not have this change.
  setTimeout(refresh, STOCK_LIFE_MILLIS);
  return answer;
}
