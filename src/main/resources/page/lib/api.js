// Calls to the public API. None throws: an answer has a `body` or a `problem`.
import {token} from './session.js';

const READ_TIMEOUT_MILLIS = 30_000;

/** A template tag that keeps each value inside its own segment: path`/users/${id}`. */
export const path = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/** A read as any visitor makes it, with no token. */
export const read = (url) => call(url, {signal: AbortSignal.timeout(READ_TIMEOUT_MILLIS)});

export const readSignedIn = (url, timeout = READ_TIMEOUT_MILLIS) =>
  call(url, {headers: bearer(), signal: AbortSignal.timeout(timeout)});

export const write = (method, url, body) => upload(method, url, JSON.stringify(body), 'application/json');

export const upload = (method, url, body, type) =>
  call(url, {method, body, headers: {...bearer(), ...(body && {'Content-Type': type})}});

const bearer = () => ({Authorization: `Bearer ${token()}`});

async function call(url, request) {
  // The browser would resolve such a segment, however it is encoded, and so make another call.
  if (/\/\.\.?(\/|$)/.test(url)) return {problem: {detail: 'A browser cannot send a name that is only dots.'}};
  const started = performance.now();
  try {
    const response = await fetch(`api/v1${url}`, {cache: 'no-store', ...request});
    const origin = {source: sourceOf(response), millis: performance.now() - started};
    const text = await response.text();
    const body = text && response.headers.get('Content-Type')?.includes('json') ? JSON.parse(text) : null;
    if (response.ok) return {body, ...origin};
    // Without a problem in its body, the answer is a proxy's.
    return {problem: body ?? {detail: `The service cannot be reached (status ${response.status}).`}, ...origin};
  } catch {
    return {problem: {detail: 'The service cannot be reached.'}};
  }
}

function sourceOf(response) {
  const status = response.headers.get('Cache-Status');
  return status && (/detail=([\w-]+)/.exec(status)?.[1] ?? 'database');
}
