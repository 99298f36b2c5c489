import {link, param} from '../lib/address.js';
import {path, readSignedIn} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {moment} from '../lib/format.js';
import {empty, failure, panel, table} from '../lib/parts.js';

export const readAudit = () => readSignedIn(path`/admin/audit?limit=10&cursor=${param('cursor') ?? ''}`);

export function auditPanel(answer) {
  const {items, next} = answer?.body ?? {};
  const rows = items?.map(({id, at, actor, action, target, details}) =>
    ({key: id, cells: [moment(at), actor, action, target, h('code', spelt(details))]}));
  const pages = h('nav.row', {'aria-label': 'Pages of the audit log'},
    param('cursor') && h('a', {href: link({})}, 'Newest'), next && h('a', {href: link({cursor: next})}, 'Older'));
  return panel('Audit log', pages,
    answer?.problem && failure(answer.problem),
    rows?.length === 0 && empty('No operator has changed anything.'),
    rows?.length > 0 && table(['When', 'Who', 'Did', 'To', 'Details'], rows));
}

const spelt = (details) =>
  Object.entries(details).map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(', ');
