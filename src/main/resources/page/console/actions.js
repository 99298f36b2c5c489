// What an operator can change from here. Each is in force on every instance, and in the audit log.
import {path, write} from '../lib/api.js';
import {button, report} from '../lib/parts.js';

/** The target completes the button's name for those who cannot see its row. */
const action = (text, target, onclick) => button(text, onclick, `${text} ${target}`);

export function pinButton(cache, key) {
  if (cache.strategy !== 'stamped') return null;
  const url = path`/admin/caches/${cache.name}/pins/${key}`;
  if (cache.pins.includes(key)) return action('Unpin', key, () => report(write('DELETE', url), 'Unpinned.'));
  return action('Pin', key, () => report(write('PUT', url), 'Pinned.'));
}

export function blockButton({client, blockedUntil}) {
  const url = path`/admin/clients/${client}/block`;
  if (blockedUntil) return action('Unblock', client, () => report(write('DELETE', url), 'Unblocked.'));
  // The rows move as the rates change, so a click may have met another client than was meant.
  return action('Block', client, () =>
    confirm(`Block ${client} for 10 minutes?`) && report(write('PUT', url), 'Blocked.'));
}

export const undoButton = (cache, field) => action('Undo', `${field} of ${cache.name}`, () =>
  report(write('PATCH', path`/admin/caches/${cache.name}/policy`, {[field]: null}), 'The configured value is back.'));

export const evictButton = (cache, key) => action('Evict', key, () =>
  report(write('DELETE', path`/admin/caches/${cache.name}/keys/${key}`), 'Evicted.'));
