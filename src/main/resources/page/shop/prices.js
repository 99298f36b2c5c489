import {param} from '../lib/address.js';
import {h} from '../lib/dom.js';

export const money = (amount, currency) => new Intl.NumberFormat('en', {style: 'currency', currency}).format(amount);

/** A product's prices in the chosen currency, or else in its own. */
export function offer(product) {
  const currency = param('currency');
  return Object.hasOwn(product.prices, currency) ? {...product.prices[currency], currency} : product;
}

/** The higher price to strike out, if there is one. */
export function formerPrice({price, currentPrice, compareAtPrice}) {
  return [price, compareAtPrice].find((former) => former > currentPrice);
}

export function priceTag(product) {
  const {currentPrice, currency} = offer(product);
  const former = formerPrice(offer(product));
  return h('p.price', h(former ? 'strong.reduced' : 'strong', money(currentPrice, currency)),
    former && h('s', h('span.unseen', 'was '), money(former, currency)));
}
