import {path, read} from '../lib/api.js';

/** Reads a dictionary, with its entries by code. A shop that has none of that name has an empty one. */
export async function dictionary(name) {
  const answer = await read(path`/dictionaries/${name}`);
  const entries = new Map(answer.body?.entries.map((entry) => [entry.code, entry]));
  return {...answer, entries, label: (code) => entries.get(code)?.label ?? code};
}

/** The entries from the top of the tree down to this one. */
export function trail(tree, code) {
  const found = [];
  for (let entry = tree.entries.get(code); entry; entry = tree.entries.get(entry.parent)) found.unshift(entry);
  return found;
}
