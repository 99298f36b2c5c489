// One product, with its variants, price and stock.
import {link, param} from '../lib/address.js';
import {path, read, readSignedIn} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {moment} from '../lib/format.js';
import {failure, panel, signInButton} from '../lib/parts.js';
import {token} from '../lib/session.js';
import {artwork} from './artwork.js';
import {categoryLink} from './categories.js';
import {checkoutPanel} from './checkout.js';
import {dictionary, trail} from './dictionaries.js';
import {money, offer, priceTag} from './prices.js';
import {repricePanel} from './reprice.js';
import {source} from './source.js';
import {stockPanel} from './stock.js';
import {variantPanel} from './variants.js';

export async function showProduct(draw, signal) {
  const [answer, stock, categories, locations, hold] = await Promise.all([
    read(path`/products/${param('product')}`),
    read(path`/stock/${param('product')}`),
    dictionary('categories'),
    dictionary('locations'),
    token() && param('hold') && readSignedIn(path`/reservations/${param('hold')}`),
  ]);
  const product = answer.body;
  const group = product?.group && (await read(path`/product-groups/${product.group}`));
  if (signal.aborted) return;
  if (!document.querySelector('.product')) scrollTo(0, 0);
  draw(h('div.product', breadcrumbs(trail(categories, product?.category)),
    product
      ? [
        h('div.stack', artwork(product), about(product)),
        h('div.stack', summary(answer), group && variantPanel(product, group), stockPanel(stock, locations),
          token() ? [checkoutPanel(product, hold), repricePanel(product)] : invitation()),
      ]
      : panel('Product', source(answer), failure(answer.problem))));
}

const breadcrumbs = (categories) => h('nav.crumbs', {'aria-label': 'Breadcrumbs'},
  h('a', {href: link({product: null, hold: null, cursor: param('cursor')})}, '← Back to the list'),
  categories.map(({code, label}) => h('a', {href: categoryLink(code)}, label)));

function summary(answer) {
  const product = answer.body;
  return h('section.summary', {'aria-label': 'Product'},
    h('header', h('small', product.brand), source(answer)), h('h1', product.name), priceTag(product),
    saleNote(offer(product)));
}

function saleNote({sale, price, currentPrice, currency}) {
  if (sale?.endsAt && currentPrice !== price) return h('p.muted', `The sale ends ${moment(sale.endsAt)}.`);
  if (!(Date.parse(sale?.startsAt) > Date.now())) return null;
  return h('p.muted', `On sale for ${money(sale.price, currency)} from ${moment(sale.startsAt)}.`);
}

const about = (product) => panel('Details', null,
  product.description && h('p.description', product.description),
  h('dl', [['SKU', product.sku], ...Object.entries(product.attributes), ['Tags', product.tags.join(', ')]]
    .filter(([, value]) => value).map(([name, value]) => [h('dt', name), h('dd', value)])));

const invitation = () =>
  panel('Buy or edit', null,
    h('div.row', h('p.muted', 'Holding, buying and changing a price need a token.'), signInButton()));
