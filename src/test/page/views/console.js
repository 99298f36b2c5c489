import assert from 'node:assert/strict';
import {setTimeout as sleep} from 'node:timers/promises';

const {ORIGIN, DOMAIN, KEY, KEY_PATH, ABSENT_PATH} = process.env;
const CLIENT = '127.0.0.1';

export async function use(visit) {
  const stop = new AbortController();
  const flooding = flood(stop.signal);
  try {
    await visit.link('Console').click();
    await visit.page.getByRole('navigation', {name: 'Domains'}).getByText(DOMAIN, {exact: true}).click();
    await undoesAnOverride(visit);
    await inspectsAndPinsAHotKey(visit);
    await showsTheFlood(visit);
    await visit.fitsAPhoneInTheDark();
    await blocksItsOwnAddress(visit);
  } finally {
    stop.abort();
    await flooding;
  }
  await saysWhenTheServiceIsGone(visit);
}

async function flood(stop) {
  const read = async (path) => (await fetch(`${ORIGIN}/api/v1${path}`)).arrayBuffer();
  while (!stop.aborted) await Promise.all([KEY_PATH, ...Array(20).fill(ABSENT_PATH)].map(read).concat(sleep(100)));
}

async function undoesAnOverride(visit) {
  await visit.api('PATCH', `/admin/caches/${DOMAIN}/policy`, {jitter: 0});
  await visit.sees('Overrides in force', '1 defence off');
  await visit.sees(`Where reads of ${DOMAIN} end`, 'defences off');
  await visit.sees('Audit log', 'jitter: 0');
  await visit.button(`Undo jitter of ${DOMAIN}`).press('Enter');
  await visit.sees('Overrides in force', 'Everything runs as configured.');
  assert.ok((await visit.api('GET', `/admin/caches/${DOMAIN}`)).policy.jitter > 0);
}

async function inspectsAndPinsAHotKey(visit) {
  await visit.page.getByLabel('Key', {exact: true}).fill('..');
  await visit.page.keyboard.press('Enter');
  await visit.sees('Inspect a key', 'only dots');
  await visit.panel('Hot keys').getByRole('link', {name: KEY, exact: true}).press('Enter');
  await visit.sees('Inspect a key', /L1 memory\s*Current.*stamp \d+/);
  await visit.panel('Hot keys').getByRole('button', {name: `Pin ${KEY}`}).press('Enter');
  await visit.sees('Overrides in force', `${DOMAIN}: pinned`);
  const focused = await visit.page.locator(':focus').getAttribute('aria-label');
  assert.equal(focused, `Unpin ${KEY}`, 'a redraw took the focus');
}

async function showsTheFlood(visit) {
  await visit.sees('Verdict', new RegExp(`penetration in ${DOMAIN}\\s*Absorbed.*keys that do not exist`));
  await visit.sees(`Where reads of ${DOMAIN} end`, /Bloom filter[1-9]/);
  await visit.sees('Servers', /PostgreSQL\s*Up\s*Redis\s*Up\s*Instance/);
  assert.ok((await visit.page.locator('.chart.large [data-source=filter]').boundingBox()).height > 40);
}

/** The page must still load then, or the block could not be lifted from it. */
async function blocksItsOwnAddress(visit) {
  visit.page.once('dialog', (question) => question.accept());
  await visit.button(`Block ${CLIENT}`).press('Enter');
  await visit.sees('Overrides in force', 'blocked until');
  assert.equal((await fetch(`${ORIGIN}/api/v1${KEY_PATH}`)).status, 429);
  await visit.page.reload();
  await visit.sees('Inspect a key', 'Seen from');
  await visit.panel('Overrides in force').getByRole('button', {name: `Unblock ${CLIENT}`}).press('Enter');
  await visit.sees('Audit log', 'unblock');
}

async function saysWhenTheServiceIsGone(visit) {
  const alert = visit.page.getByRole('alert').filter({hasText: 'cannot be reached. The figures below are from'});
  visit.expect(/ERR_CONNECTION_REFUSED/);
  await visit.page.route('**/api/**', (route) => route.abort('connectionrefused'));
  await alert.waitFor();
  await visit.page.unrouteAll();
  await alert.waitFor({state: 'detached'});
}
