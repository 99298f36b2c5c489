// The shop: a list, one product, or the import, as the address says.
import {param} from '../lib/address.js';
import {showImport} from './import.js';
import {showList} from './list.js';
import {showProduct} from './product.js';

export function show(draw, signal) {
  if (param('import')) return showImport(draw);
  return param('product') ? showProduct(draw, signal) : showList(draw, signal);
}
