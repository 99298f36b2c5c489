import assert from 'node:assert/strict';

const {ORIGIN, TOKEN} = process.env;
const PATIENCE_MILLIS = 60_000;

/** One tab. It notes as a fault each error that the browser reports, which includes violations of the policy. */
export class Visit {
  faults = [];
  #expected = [];

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MILLIS);
    page.on('pageerror', (error) => this.faults.push(error.stack));
    page.on('console', (message) => {
      const text = `${message.text()} ${message.location().url}`;
      if (message.type() === 'error' && !this.#expected.some((pattern) => pattern.test(text))) this.faults.push(text);
    });
    page.on('request', (request) => {
      const url = request.url();
      if (!url.startsWith(`${ORIGIN}/`) || url.split('#')[0].includes(TOKEN)) this.faults.push(`Asked for ${url}`);
    });
  }

  /** The browser logs every failed request, also one that a step causes on purpose. */
  expect(pattern) {
    this.#expected.push(pattern);
  }

  panel(name) {
    return this.page.getByRole('region', {name, exact: true});
  }

  button(name) {
    return this.page.getByRole('button', {name, exact: true});
  }

  link(name) {
    return this.page.getByRole('link', {name, exact: true});
  }

  /** Waits until the panel has this text. */
  sees(panel, hasText) {
    return this.panel(panel).filter({hasText}).waitFor();
  }

  /** Calls the API behind the page's back. */
  async api(method, path, body) {
    const headers = {Authorization: `Bearer ${TOKEN}`, 'Content-Type': 'application/json'};
    const response = await fetch(`${ORIGIN}/api/v1${path}`, {method, headers, body: JSON.stringify(body)});
    const text = await response.text();
    assert.ok(response.ok, `${method} ${path}: ${text}`);
    return text && JSON.parse(text);
  }

  async fitsAPhoneInTheDark() {
    const look = () => this.page.evaluate(() => ({
      background: getComputedStyle(document.body).backgroundColor,
      overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    }));
    const [wide, light] = [this.page.viewportSize(), await look()];
    await this.page.setViewportSize({width: 360, height: 740});
    await this.page.emulateMedia({colorScheme: 'dark'});
    const dark = await look();
    assert.equal(dark.overflow, 0, 'the page scrolls sideways');
    assert.notEqual(dark.background, light.background);
    await this.page.setViewportSize(wide);
    await this.page.emulateMedia({colorScheme: 'light'});
  }
}
