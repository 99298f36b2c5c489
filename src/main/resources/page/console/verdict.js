// Which failure this is, the evidence for it, and what to do.
import {h} from '../lib/dom.js';
import {badge} from '../lib/parts.js';

const NAMES = {
  penetration: 'Cache penetration',
  breakdown: 'Cache breakdown',
  avalanche: 'Cache avalanche',
  mismatch: 'An untrue copy',
  'not-cache': 'The database is in trouble',
  index: 'The index is in trouble',
};

export function verdictPanel({findings, seconds, complete}) {
  const [worst, ...others] = findings;
  const tone = !worst || worst.absorbed ? 'good' : 'bad';
  const period = `the last ${seconds} seconds`;
  return h(`section.verdict.panel.${tone}`, {'aria-label': 'Verdict'},
    h('div.row', {role: 'status'}, h('h1', worst ? title(worst) : 'Healthy'), worst && outcome(worst)),
    worst ? reasons(worst, period) : h('p.muted', `No instance has reported anything wrong in ${period}.`),
    others.map((finding) =>
      h('details', {'data-key': title(finding)},
        h('summary', title(finding), ' ', outcome(finding)), reasons(finding, period))),
    !complete && h('p.warning', 'An instance is not reporting, so its figures are missing.'));
}

const title = ({verdict, cache}) => `${NAMES[verdict] ?? verdict}${cache ? ` in ${cache}` : ''}`;

const outcome = ({absorbed}) => (absorbed ? badge('good', 'Absorbed by the defences') : badge('bad', 'Doing harm'));

const reasons = ({evidence, actions}, period) =>
  h('div.reasons', list(`Evidence from ${period}`, evidence), list('What to do', actions));

const list = (heading, lines) => h('div', h('h2', heading), h('ul', lines.map((line) => h('li', line))));
