// One key's copies and their stamps. The API never shows their content.
import {go, param} from '../lib/address.js';
import {h} from '../lib/dom.js';
import {moment, number} from '../lib/format.js';
import {badge, empty, failure, panel, SOURCES, submitted} from '../lib/parts.js';
import {evictButton, pinButton} from './actions.js';
import {shortId} from './servers.js';

const FILTER = {'may-exist': 'The key may exist', absent: 'The key does not exist', none: 'Not in use'};

export function keyPanel(cache, answer) {
  const inspect = ({key}) => go({domain: cache.name, key});
  return panel('Inspect a key', h('small', cache.name),
    h('form.row', {autocomplete: 'off', onsubmit: submitted(inspect)},
      h('input', {name: 'key', 'aria-label': 'Key', placeholder: 'Key', value: param('key') ?? ''}),
      h('button', 'Inspect')),
    answer?.problem && failure(answer.problem),
    answer?.body && copies(cache, answer.body),
    !answer && empty('Enter a key, or choose a hot one.'));
}

const copies = (cache, {key, instance, filter, l1, l2, nullMarker, redis, lastChange}) => [
  h('dl', [
    [SOURCES.filter, FILTER[filter]],
    [SOURCES.l1, copy(l1 ?? nullMarker)],
    [SOURCES.l2, redis === 'up' ? copy(l2) : 'Redis is down'],
    ['Last change', lastChange ? h('code', lastChange) : 'None known'],
    ['Seen from', ['Instance ', h('code', shortId(instance))]],
  ].map(([name, value]) => [h('dt', name), h('dd', value)])),
  h('div.row', pinButton(cache, key), evictButton(cache, key)),
];

function copy(held) {
  if (!held) return 'No copy';
  return [
    held.current ? badge('good', 'Current') : badge('warn', 'Outdated'),
    held.found ? ` ${number(held.bytes)} bytes` : ' Null marker',
    held.stamp && h('div', h('small', 'stamp '), h('code', held.stamp)),
    held.freshUntil && h('div', h('small', `fresh until ${moment(held.freshUntil)}`)),
  ];
}
