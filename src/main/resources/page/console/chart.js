// A chart of counts for each second, as stacked areas. It stretches to its box; its text does not.
import {h} from '../lib/dom.js';
import {number} from '../lib/format.js';

/** Each layer is {source, counts}, from the bottom up. Each mark is {at, text}, where `at` runs from 0 to 1. */
export function chart(kind, label, layers, marks = []) {
  const seconds = layers[0].counts.length;
  let floor = Array(seconds).fill(0);
  const areas = layers.map(({source, counts}) => {
    const ceiling = floor.map((below, second) => below + counts[second]);
    const outline = [...points(ceiling), ...points(floor).reverse()];
    floor = ceiling;
    return h('path', {'data-source': source, d: `M${outline.join(' ')}Z`});
  });
  const scale = roundUp(Math.max(...floor));
  return h(`svg.chart.${kind}`, {role: 'img', 'aria-label': label},
    [0, 0.5, 1].map((share) => gridLine(share, scale)),
    h('svg', {viewBox: `0 ${-scale} ${seconds - 1} ${scale}`, preserveAspectRatio: 'none'}, areas),
    marks.toSorted((a, b) => a.at - b.at).map(mark));
}

const points = (heights) => heights.map((height, second) => `${second},${-height}`);

const percent = (share) => `${share * 100}%`;

/** The next round number whose half is round too. */
function roundUp(peak) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(peak, 10)));
  return [1, 1.2, 1.6, 2, 3, 4, 6, 8, 10].map((step) => step * unit).find((round) => round >= peak);
}

function gridLine(share, scale) {
  const y = percent(1 - share);
  return [h('line.grid', {x1: 0, x2: '100%', y1: y, y2: y}), h('text.scale', {x: -8, y, dy: 4}, number(share * scale))];
}

/** Neighbours' labels stand in different rows, since on a narrow chart they would meet. */
function mark({at, text}, index) {
  const y = index % 2 ? -22 : -8;
  const flipped = at > 0.8;
  return [
    h('line.mark', {x1: percent(at), x2: percent(at), y1: text ? y - 10 : 0, y2: '100%'}),
    text && h('text.mark', {x: percent(at), dx: flipped ? -6 : 6, y, 'text-anchor': flipped && 'end'}, text),
  ];
}
