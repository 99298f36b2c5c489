// The tree of categories, open along the way to the chosen one.
import {link, param, params} from '../lib/address.js';
import {h} from '../lib/dom.js';
import {number} from '../lib/format.js';
import {failure, panel} from '../lib/parts.js';
import {trail} from './dictionaries.js';
import {source} from './source.js';

export function categoryPanel(categories, facet = []) {
  const chosen = param('category');
  const open = trail(categories, chosen);
  const children = Map.groupBy(categories.entries.values(), (entry) => entry.parent ?? null);
  // The facet counts a product for its own category only.
  const counts = new Map();
  for (const {value, count} of facet) {
    for (const {code} of trail(categories, value)) counts.set(code, (counts.get(code) ?? 0) + count);
  }
  const item = ({code, label}) =>
    h('a', {href: categoryLink(code), 'aria-current': code === chosen && 'true'},
      h('span', label), counts.has(code) && h('small', number(counts.get(code))));
  const branch = (parent) => (children.get(parent) ?? []).map((entry) =>
    h('li', {'data-key': entry.code}, item(entry), open.includes(entry) && h('ul', branch(entry.code))));
  return panel('Categories', source(categories),
    categories.problem && categories.problem.status !== 404 && failure(categories.problem),
    h('ul.tree', h('li', item({code: null, label: 'All products'})), branch(null)));
}

/** Another category has other attributes, so their filters stay behind. */
export function categoryLink(category) {
  const kept = [...params()].filter(([name]) => ['q', 'sort', 'currency', 'location', 'inStock'].includes(name));
  return link({category}, new URLSearchParams(kept));
}
