// Uses the page in Chromium, with one script in views/ for each of its views. PageIT runs it.
import assert from 'node:assert/strict';
import {readdirSync} from 'node:fs';
// biome-ignore lint/correctness/noUnresolvedImports: PageIT installs it, in a copy of this folder.
import {chromium} from 'playwright-core';
import {Visit} from './visit.js';

const {CHROMIUM, ORIGIN, TOKEN} = process.env;
const views = readdirSync('views').map((file) => file.replace('.js', ''));

const browser = await chromium.launch({
  executablePath: CHROMIUM,
  args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
});
const page = await (await browser.newContext({viewport: {width: 1280, height: 900}})).newPage();
const visit = new Visit(page);
try {
  const scripts = await Promise.all(views.map((view) => import(`./views/${view}.js`)));
  for (const script of scripts) await script.prepare?.(visit);
  await signsInByLink();
  for (const script of scripts) await script.use(visit);
  await signsOutAndInAgain();
  assert.deepEqual(visit.faults, []);
  console.log(`Used ${views.join(' and ')}.`);
} catch (failure) {
  await page.screenshot({path: 'failure.png', fullPage: true});
  console.log(page.url(), visit.faults, await page.locator('body').innerText());
  throw failure;
} finally {
  await browser.close();
}

async function signsInByLink() {
  await page.goto(`${ORIGIN}/#token=${TOKEN}`);
  await visit.button('Sign out').waitFor();
  const links = await page.getByRole('navigation', {name: 'Views'}).getByRole('link').allTextContents();
  assert.deepEqual(links.map((name) => name.toLowerCase()).sort(), views);
  const kept = await page.evaluate(() =>
    [navigation.entries().map(({url}) => url), {...localStorage}, document.cookie]);
  assert.ok(!JSON.stringify(kept).includes(TOKEN), 'the token is in the history, or outlives the tab');
}

async function signsOutAndInAgain() {
  await visit.link('Console').click();
  await visit.button('Sign out').click();
  await page.getByText('It needs a token').waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);

  visit.expect(/status of 401/);
  await paste('not-the-token');
  await page.getByRole('alert').waitFor();
  await paste(TOKEN);
  await visit.panel('Verdict').waitFor();
}

async function paste(token) {
  await page.getByRole('main').getByRole('button', {name: 'Sign in'}).press('Enter');
  await page.keyboard.insertText(token);
  await page.keyboard.press('Enter');
}
