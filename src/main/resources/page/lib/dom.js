// Elements are built from nodes and never from HTML, so text stays text. The page's policy enforces that.

const SVG_TAGS = new Set(['svg', 'path', 'circle', 'line', 'text']);
const HANDLERS = ['onclick', 'onchange', 'oninput', 'onsubmit'];

/** Builds an element: h('a.button', {href}, 'Text'). The attributes are optional, and false or null is left out. */
export function h(selector, ...content) {
  const [tag, ...classes] = selector.split('.');
  const element = SVG_TAGS.has(tag)
    ? document.createElementNS('http://www.w3.org/2000/svg', tag)
    : document.createElement(tag);
  element.classList.add(...classes);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) element[name] = value;
    else if (isPresent(value)) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...content.flat(Infinity).filter(isPresent));
  return element;
}

/**
 * Makes the parent show this content. Elements that are there already stay, so that a redraw costs nobody their focus,
 * selection or typing. One with a `data-key` only ever stands for the same key. If the focused one goes, its section
 * takes the focus, so that Tab goes on from there.
 */
export function render(parent, ...content) {
  const focused = document.activeElement;
  const heirs = [focused, focused.closest('section[tabindex]'), parent];
  updateChildren(parent, h('div', content));
  if (document.activeElement !== focused) heirs.find((heir) => heir?.isConnected).focus({preventScroll: true});
}

const isPresent = (value) => value !== false && value !== null && value !== undefined;

const identity = (node) => `${node.nodeName} ${node.classList?.[0]} ${node.dataset?.key}`;

function updateChildren(parent, wanted) {
  const spare = Map.groupBy(parent.childNodes, identity);
  const children = [...wanted.childNodes].map((next) => {
    const old = spare.get(identity(next))?.shift();
    return old ? update(old, next) : next;
  });
  for (const unused of [...spare.values()].flat()) unused.remove();
  children.forEach((child, index) => {
    if (parent.childNodes[index] !== child) parent.insertBefore(child, parent.childNodes[index] ?? null);
  });
}

function update(old, next) {
  if (old instanceof Text) {
    if (old.data !== next.data) old.data = next.data;
    return old;
  }
  for (const name of new Set([...old.getAttributeNames(), ...next.getAttributeNames()])) {
    const value = next.getAttribute(name);
    // Whether a section is open is the user's choice.
    if (name === 'open' || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
    if (name === 'value' || name === 'checked' || name === 'selected') old[name] = next[name];
  }
  for (const handler of HANDLERS) old[handler] = next[handler];
  updateChildren(old, next);
  return old;
}
