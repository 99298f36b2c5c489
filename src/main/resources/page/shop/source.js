import {h} from '../lib/dom.js';
import {millis} from '../lib/format.js';
import {SOURCES} from '../lib/parts.js';

const LABELS = {...SOURCES, index: 'Index', 'catching-up': 'Index, catching up'};

/** Where an answer came from, by its Cache-Status header, and how long the browser waited for it. */
export function source(answer) {
  if (!answer?.source) return null;
  return h('span.source', {'data-source': answer.source, title: 'Where the answer came from, and the round trip'},
    h('i.dot'), LABELS[answer.source] ?? answer.source, h('b', millis(answer.millis)));
}
