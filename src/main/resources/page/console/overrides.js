// All that operators have put in force and that is not in the configuration: policies, blocks and pins.
import {h} from '../lib/dom.js';
import {counted, moment} from '../lib/format.js';
import {badge, empty, panel} from '../lib/parts.js';
import {blockButton, pinButton, undoButton} from './actions.js';

export function overridePanel({caches, clients}) {
  const entries = [
    ...caches.flatMap((cache) => cache.overrides.map(({field, value, configured}) =>
      entry(field, `${cache.name}: ${spelt(value)}, configured ${spelt(configured)}`, undoButton(cache, field)))),
    ...clients.filter((it) => it.blockedUntil).map((it) =>
      entry(it.client, `blocked until ${moment(it.blockedUntil)}`, blockButton(it))),
    ...caches.flatMap((cache) => cache.pins.map((key) => entry(key, `${cache.name}: pinned`, pinButton(cache, key)))),
  ];
  const off = caches.flatMap((cache) => cache.defencesOff).length;
  return panel('Overrides in force', off > 0 && badge('bad', `${counted(off, 'defence')} off`),
    entries.length > 0 ? h('ul.entries', entries) : empty('Everything runs as configured.'));
}

const spelt = (value) => (typeof value === 'boolean' ? (value ? 'on' : 'off') : value);

const entry = (name, state, undo) =>
  h('li', {'data-key': `${name} ${state}`}, h('span', h('code', name), h('br'), h('small', state)), undo);
