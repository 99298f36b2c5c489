// Where each domain's reads end, second by second, over all instances.
import {link} from '../lib/address.js';
import {h} from '../lib/dom.js';
import {number} from '../lib/format.js';
import {panel, SOURCES} from '../lib/parts.js';
import {chart} from './chart.js';

const ENDS = {...SOURCES, refused: 'Refused'};
// The database lies at the bottom, where its share is easiest to read.
const LAYERS = ['database', 'stale', 'l2', 'l1', 'filter', 'refused'];
const SECONDS = 60;
const ROOM_FOR_A_LABEL = 0.15;

const layers = (cache, sources = LAYERS) =>
  sources.map((source) => ({source, counts: cache.perSecond[source].slice(-SECONDS - 1)}));

const reads = (cache, seconds) =>
  LAYERS.flatMap((source) => cache.perSecond[source].slice(-seconds)).reduce((total, count) => total + count);

export const busiest = (caches) => caches.toSorted((a, b) => reads(b, SECONDS) - reads(a, SECONDS))[0];

export const domainCards = (caches, chosen) =>
  h('nav.domains', {'aria-label': 'Domains'}, caches.map((cache) => card(cache, cache === chosen)));

const card = (cache, chosen) => h('a.panel',
  {'data-key': cache.name, href: link({domain: cache.name, key: null}), 'aria-current': chosen && 'true'},
  h('header', h('h2', cache.name), h('small', `${number(reads(cache, 1))}/s`)),
  chart('small', 'Reads in the last minute', layers(cache)));

export function trafficPanel(cache, overview) {
  const marks = changes(cache, overview);
  const now = (source) => number(cache.perSecond[source].at(-1));
  return panel(`Where reads of ${cache.name} end`, h('small', 'Reads a second, over all instances'),
    h('ul.legend', Object.entries(ENDS).map(([source, label]) =>
      h('li', {'data-source': source}, h('span', h('i.dot'), label), h('b', now(source))))),
    chart('large', 'Reads in the last minute, by where they ended', layers(cache), marks),
    h('header', h('h3', 'Queries to PostgreSQL'), h('small', `${now('queries')} a second`)),
    chart('strip', 'Queries in the last minute', layers(cache, ['queries']), marks.map(({at}) => ({at}))),
    h('div.axis', h('small', `${SECONDS} s ago`), h('small', `${SECONDS / 2} s`), h('small', 'now')));
}

/** What operators did to this domain while the chart ran. Of changes that lie close, one to the defences wins. */
function changes(cache, {until, diagnosis}) {
  const entries = diagnosis.recentChanges.filter(({target}) => target === cache.name);
  const all = entries.map((entry, index) => ({
    at: Math.min(1, 1 + (Date.parse(entry.at) - Date.parse(until)) / 1000 / SECONDS),
    text: label(entry, entries.slice(index + 1)),
  }));
  const marks = [];
  for (const mark of all.sort((a, b) => b.text.startsWith('defences') - a.text.startsWith('defences'))) {
    if (mark.at >= 0 && marks.every(({at}) => Math.abs(at - mark.at) > ROOM_FOR_A_LABEL)) marks.push(mark);
  }
  return marks;
}

/** Jitter and preload are off at 0. */
const isOff = (value) => value === false || value === 0;

function label({action, details}, earlier) {
  if (action !== 'policy') return action;
  if (Object.values(details).some(isOff)) return 'defences off';
  const wasOff = (field) => isOff(earlier.find((other) => field in other.details)?.details[field]);
  return Object.keys(details).some((field) => details[field] === true || wasOff(field)) ? 'defences on' : 'policy';
}
