// The sidebar's filters, with the count that each would give.
import {go, param, params} from '../lib/address.js';
import {h} from '../lib/dom.js';
import {capitalised, number} from '../lib/format.js';
import {checkbox, field, panel} from '../lib/parts.js';
import {isColour, swatch} from './artwork.js';
import {bySize} from './sizes.js';
import {source} from './source.js';

const OPEN_AT_FIRST = 3;
const FACETS = /^(brand|tag|attributes\..+)$/;

export function facetPanel(list, locations) {
  const {category: _, ...facets} = list.body?.facets ?? {};
  // A chosen value that nothing matches any more stays, so that it can be seen and taken off.
  for (const [name, value] of [...params()].filter(([name]) => FACETS.test(name))) {
    if (!facets[name]?.some((it) => it.value === value)) facets[name] = [...(facets[name] ?? []), {value, count: 0}];
  }
  const reach = (values) => values.reduce((sum, {count}) => sum + count, 0);
  const ordered = Object.entries(facets)
    .filter(([, values]) => values.length)
    .sort(([a, ofA], [b, ofB]) => (a === 'tag') - (b === 'tag') || reach(ofB) - reach(ofA));
  return panel('Filters', source(list), availability(locations), priceRange(list.body?.priceRange), ordered.map(facet));
}

export function choice(label, name, options) {
  const onchange = (event) => go({[name]: event.target.value});
  return h('select', {'aria-label': label, 'data-key': name, onchange},
    options.map(([value, text]) =>
      h('option', {'data-key': value, value, selected: value === (param(name) ?? '')}, text)));
}

function availability(locations) {
  const places = [...locations.entries.values()].map(({code, label}) => [code, label]);
  const onchange = (event) => go({inStock: event.target.checked && 'true', location: null});
  return h('div.stack', checkbox('In stock', {checked: Boolean(param('inStock')), onchange}),
    Boolean(param('inStock')) && places.length > 1 && choice('Location', 'location', [['', 'Anywhere'], ...places]));
}

function priceRange(range) {
  const bound = (label, name, placeholder) => field(label, {
    type: 'number', min: 0, step: 'any', placeholder, value: param(name) ?? '',
    onchange: (event) => go({[name]: event.target.value}),
  });
  return h('div.range', bound('Price from', 'minPrice', range?.min), bound('Price to', 'maxPrice', range?.max));
}

function facet([name, values], index) {
  const title = capitalised(name.replace(/^attributes\./, ''));
  const chosen = params().getAll(name);
  const onchange = ({target: {value, checked}}) =>
    go({[name]: [...params().getAll(name).filter((other) => other !== value), checked && value]});
  const option = ({value, count}) => h('li', {'data-key': value},
    checkbox([isColour(title) && swatch(value), h('span', value), h('small', number(count))],
      {value, checked: chosen.includes(value), onchange}));
  return h('details.facet', {'data-key': name, open: index < OPEN_AT_FIRST || chosen.length > 0},
    h('summary', title), h('ul', values.toSorted((a, b) => bySize(a.value, b.value)).map(option)));
}
