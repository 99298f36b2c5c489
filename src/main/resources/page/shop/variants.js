// The choices among an article's variants, for each attribute in which they differ.
import {link, param} from '../lib/address.js';
import {h} from '../lib/dom.js';
import {failure, panel} from '../lib/parts.js';
import {isColour, swatch} from './artwork.js';
import {bySize} from './sizes.js';
import {source} from './source.js';

export function variantPanel(product, group) {
  if (group.problem) return panel('Variants', source(group), failure(group.problem));
  const variants = group.body.items;
  if (variants.length < 2) return null;
  const valuesOf = (name) => [...new Set(variants.map((it) => it.attributes[name]))].filter(Boolean).sort(bySize);
  const names = [...new Set(variants.flatMap((it) => Object.keys(it.attributes)))]
    .filter((name) => valuesOf(name).length > 1).sort();
  const likeness = (variant) => names.filter((name) => variant.attributes[name] === product.attributes[name]).length;
  // Not every combination exists, so a choice leads to the variant that is most like this one.
  const nearest = (name, value) =>
    variants.filter((it) => it.attributes[name] === value).sort((a, b) => likeness(b) - likeness(a))[0];
  const choices = (name) => valuesOf(name).map((value) =>
    option(nearest(name, value), product.attributes[name] === value, isColour(name) && swatch(value), value));
  return panel('Variants', source(group), names.length > 0
    ? names.map((name) => options(name, choices(name)))
    : options('SKU', variants.map((it) => option(it, it.id === product.id, it.sku))));
}

const options = (name, links) =>
  h('div.options', {role: 'group', 'aria-label': name}, h('small', name), h('div.row', links));

const option = (variant, chosen, ...label) => h('a.button',
  {href: link({product: variant.id, hold: null, cursor: param('cursor')}), 'aria-current': chosen && 'true'}, label);
