// A page of products with its search and sidebar. The address has the API's own parameters.
import {go, link, param, params} from '../lib/address.js';
import {read} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {counted} from '../lib/format.js';
import {badge, empty, failure} from '../lib/parts.js';
import {artwork} from './artwork.js';
import {categoryPanel} from './categories.js';
import {dictionary} from './dictionaries.js';
import {choice, facetPanel} from './facets.js';
import {formerPrice, offer, priceTag} from './prices.js';
import {source} from './source.js';

const FILTERS = /^(brand|tag|minPrice|maxPrice|inStock|location|attributes\..+)$/;
const OTHERS = /^(q|category|sort|currency|cursor)$/;
const SORTS = [['', 'Best match'], ['price', 'Lowest price'], ['-price', 'Highest price'], ['name', 'Name']];

// The API has no list of a shop's currencies, so the menu has those that were seen.
const currencies = new Set();
let sidebarOpen = false;
let lastPage = null;
let opened = null;

export async function showList(draw, signal) {
  const query = new URLSearchParams([...params()].filter(([name]) => FILTERS.test(name) || OTHERS.test(name)));
  const [list, categories, locations] = await Promise.all([
    read(`/products?collapse=group&limit=24&facets=category,brand,price,attributes,tag&${query}`),
    dictionary('categories'),
    dictionary('locations'),
  ]);
  if (signal.aborted) return;
  if (list.body && param('currency')) currencies.add(param('currency'));
  for (const product of list.body?.items ?? []) {
    for (const currency of [product.currency, ...Object.keys(product.prices)]) currencies.add(currency);
  }
  const redraw = () => draw(h('div.shop',
    toolbar(redraw),
    h(sidebarOpen ? 'aside.sidebar.open' : 'aside.sidebar',
      categoryPanel(categories, list.body?.facets.category), facetPanel(list, locations)),
    results(list, categories)));
  redraw();
  if (param('cursor') !== lastPage) scrollTo(0, 0);
  lastPage = param('cursor');
  // Back from a product, the visitor goes on from its card.
  document.querySelector(`.cards [data-key="${opened}"] a`)?.focus();
  opened = null;
}

function toolbar(redraw) {
  // A search is one step for Back, however many letters it has.
  const oninput = (event) => go({q: event.target.value}, {replace: Boolean(param('q'))});
  const toggle = () => {
    sidebarOpen = !sidebarOpen;
    redraw();
  };
  return h('div.toolbar',
    h('input', {type: 'search', 'aria-label': 'Search', placeholder: 'Search', value: param('q') ?? '', oninput}),
    h('button.narrow', {type: 'button', 'aria-expanded': String(sidebarOpen), onclick: toggle}, 'Filters'),
    choice('Sort', 'sort', SORTS.with(0, ['', param('q') ? 'Best match' : 'Newest'])),
    (currencies.size > 1 || param('currency')) &&
      choice('Currency', 'currency', [['', 'Currency'], ...[...currencies].map((it) => [it, it])]),
    h('a.button', {href: link({import: 'csv'})}, 'Import'));
}

function results(list, categories) {
  const {items, total, next} = list.body ?? {};
  const filters = [...params().keys()].filter((name) => FILTERS.test(name));
  const cleared = list.problem ? '#/shop' : link(Object.fromEntries(filters.map((name) => [name, null])));
  return h('section.results', {'aria-label': 'Products', tabindex: -1},
    h('header', h('h1', categories.label(param('category')) ?? 'All products'),
      h('span.muted', {role: 'status'}, list.body && counted(total, 'article')),
      (filters.length > 0 || list.problem) && h('a', {href: cleared}, 'Clear filters'),
      source(list)),
    list.problem && failure(list.problem),
    total === 0 && empty('No product matches. Try fewer words or filters, or import a file.'),
    h('ul.cards', items?.map(card)),
    h('nav.row', {'aria-label': 'Pages', 'data-key': param('cursor')},
      param('cursor') && h('a.button', {href: link({})}, 'First page'),
      next && h('a.button', {href: link({cursor: next})}, 'Next page')));
}

function card(product) {
  const onclick = () => {
    opened = product.id;
  };
  return h('li', {'data-key': product.id},
    h('a.card', {href: link({product: product.id, cursor: param('cursor')}), onclick},
      artwork(product), formerPrice(offer(product)) && badge('sale', 'Sale'),
      h('h2', product.name), h('small', product.brand), priceTag(product)));
}
