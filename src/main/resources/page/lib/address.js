// The page's state is the address's fragment, such as #/console?domain=users, so Back and reload need no more code.

const current = () => /^#\/([^?]*)\??(.*)/.exec(location.hash) ?? ['', '', ''];

export const view = () => current()[1];

export const params = () => new URLSearchParams(current()[2]);

export const param = (name) => params().get(name);

/**
 * The address with these parameters changed. A list gives several values, and an empty value none. A cursor fits only
 * the list that it came from, so it goes unless it is named.
 */
export function link(changes, base = params()) {
  for (const [name, values] of Object.entries({cursor: null, ...changes})) {
    base.delete(name);
    for (const value of [values].flat().filter(Boolean)) base.append(name, value);
  }
  return `#/${view()}${base.size ? `?${base}` : ''}`;
}

export function go(changes, {replace = false} = {}) {
  history[replace ? 'replaceState' : 'pushState'](null, '', link(changes));
  refresh();
}

/** Loads the view's data again. */
export const refresh = () => dispatchEvent(new Event('hashchange'));

export const onChange = (listener) => addEventListener('hashchange', listener);
