// The policy allows no picture from another host, so each article gets a landscape in its own colour.
import {h} from '../lib/dom.js';

const COLOURS = new Map(Object.entries({
  brown: '#7a5638', cream: '#e6dcc3', purple: '#664a94', white: '#e4e4df',
  black: '#2b2d31', blue: '#3f73b0', charcoal: '#474c54', clay: '#b9775a', ember: '#d4592e', fog: '#a9b4b9',
  green: '#3f7d57', grey: '#868c92', moss: '#6b7f45', navy: '#2b4170', oat: '#c9b795', ochre: '#cc962f',
  olive: '#77773c', orange: '#e0802f', pine: '#2c5f4e', plum: '#74466a', red: '#bb3e38', rust: '#ad5532',
  sand: '#cbb083', sky: '#6fa9d2', slate: '#5b6f84', stone: '#9d978a', teal: '#2a7f83', yellow: '#dfb637',
}));
const UNDYED = ['pine', 'slate', 'clay', 'teal', 'ochre', 'moss', 'sky', 'plum'];

export const isColour = (name) => /^colou?r$/i.test(name);

function colourOf(name) {
  const words = name?.toLowerCase().match(/[a-z]+/g) ?? [];
  return COLOURS.get(words.find((word) => COLOURS.has(word))) ?? words.findLast((word) => CSS.supports('color', word));
}

export function swatch(name) {
  const fill = colourOf(name);
  return fill && h('svg.swatch', {viewBox: '0 0 2 2', 'aria-hidden': 'true'}, h('circle', {cx: 1, cy: 1, r: 1, fill}));
}

export function artwork(product) {
  const random = seeded(product.group ?? product.sku);
  const undyed = COLOURS.get(UNDYED[Math.floor(random() * UNDYED.length)]);
  const color = colourOf(Object.entries(product.attributes).find(([name]) => isColour(name))?.[1]) ?? undyed;
  const ridge = (depth) => {
    const peaks = Array.from({length: 7 - depth}, (_, n) =>
      `${((n + random() * 0.6 - 0.5) * 140) / (6 - depth)},${30 + depth * 13 + (n % 2 ? -1 : 1) * random() * 11}`);
    return h('path', {d: `M-30,90 L${peaks.join(' ')} L170,90Z`});
  };
  return h('svg.artwork', {viewBox: '0 0 120 84', preserveAspectRatio: 'xMidYMid slice', color, 'aria-hidden': 'true'},
    h('circle', {cx: 40 + random() * 64, cy: 15 + random() * 8, r: 5 + random() * 4}), [0, 1, 2, 3].map(ridge));
}

/** Numbers from 0 to 1 that are the same for the same text. */
function seeded(text) {
  let state = [...text].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 2147483647, 7) || 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}
