import {h} from '../lib/dom.js';
import {capitalised, counted} from '../lib/format.js';
import {badge, panel} from '../lib/parts.js';

const STATES = {up: ['good', 'Up'], partial: ['warn', 'Only some reach it'], down: ['bad', 'Down']};

export const shortId = (instance) => instance.slice(0, 8);

export function serverPanel({database, redis, diagnosis}) {
  const {instances, findings} = diagnosis;
  return panel('Servers', h('small', counted(instances.length, 'instance')), h('ul.entries',
    h('li', h('span', 'PostgreSQL'), badge(...STATES[database])),
    h('li', h('span', 'Redis'), badge(...STATES[redis])),
    instances.map((instance) => h('li', {'data-key': instance.id},
      h('span', 'Instance ', h('code', shortId(instance.id)), ' ', h('small', instance.host)),
      states(instance, findings)))));
}

function states({id, reporting, verdict, databaseUp, redisUp}, findings) {
  if (!reporting) return badge('warn', 'Not reporting');
  const harmed = findings.some((finding) => !finding.absorbed && finding.instances.includes(id));
  return [
    !databaseUp && badge('bad', 'No PostgreSQL'),
    !redisUp && badge('bad', 'No Redis'),
    badge(harmed ? 'bad' : 'good', capitalised(verdict)),
  ];
}
