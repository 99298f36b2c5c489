// The console. It asks for the overview once a second, and keeps the last one on show when that fails.
import {param} from '../lib/address.js';
import {path, readSignedIn} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {clock} from '../lib/format.js';
import {failure, signInButton} from '../lib/parts.js';
import {token} from '../lib/session.js';
import {auditPanel, readAudit} from './audit.js';
import {clientPanel} from './clients.js';
import {hotKeyPanel} from './hot-keys.js';
import {keyPanel} from './key.js';
import {overridePanel} from './overrides.js';
import {serverPanel} from './servers.js';
import {busiest, domainCards, trafficPanel} from './traffic.js';
import {verdictPanel} from './verdict.js';

const POLL_MILLIS = 1000;
const PATIENCE_MILLIS = 5000;

let overview;
let audit;

export async function show(draw, signal) {
  if (!token()) return draw(gate());
  let auditedUpTo;
  let redraw;
  while (!signal.aborted) {
    const [{body, problem}, key] = await Promise.all([readSignedIn('/admin/overview', PATIENCE_MILLIS), readKey()]);
    if (signal.aborted) return;
    if ([401, 403].includes(problem?.status)) return draw(gate(problem));
    overview = body ?? overview;
    redraw = () => draw(problem && outage(problem), overview && dashboard(problem, key));
    redraw();
    const latest = body?.diagnosis.recentChanges[0]?.id ?? null;
    if (body && (latest !== auditedUpTo || audit?.problem)) {
      auditedUpTo = latest;
      // The audit log needs PostgreSQL, so the next turn does not wait for it.
      readAudit().then((answer) => {
        if (!signal.aborted) audit = answer;
        redraw();
      });
    }
    await nextTurn();
  }
}

const readKey = () => param('domain') && param('key') &&
  readSignedIn(path`/admin/caches/${param('domain')}/keys/${param('key')}`, PATIENCE_MILLIS);

/** A hidden tab gets no frames, and so asks for nothing. */
const nextTurn = () => new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), POLL_MILLIS));

const gate = (problem) => h('section.gate.panel', h('h1', 'Console'),
  h('p.muted', 'See where reads end, and what reaches the database. It needs a token with the role operator.'),
  problem && failure(problem), h('p', signInButton()));

function outage({detail}) {
  const age = overview ? ` The figures below are from ${clock(overview.until)}.` : '';
  return failure({detail: `${detail}${age} The page keeps trying.`});
}

function dashboard(outdated, key) {
  const wanted = param('domain') ?? overview.diagnosis.findings[0]?.cache;
  const chosen = overview.caches.find(({name}) => name === wanted) ?? busiest(overview.caches);
  return h(outdated ? 'div.console.outdated' : 'div.console',
    verdictPanel(overview.diagnosis), serverPanel(overview),
    chosen && [domainCards(overview.caches, chosen), trafficPanel(chosen, overview)],
    h('div.beside', clientPanel(overview.clients), overridePanel(overview)),
    chosen && [hotKeyPanel(chosen), keyPanel(chosen, key)],
    auditPanel(audit));
}
