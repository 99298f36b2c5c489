const SIZES = ['XXS', 'XS', 'S', 'S/M', 'M', 'M/L', 'L', 'L/XL', 'XL', 'XXL'];
const collator = new Intl.Collator('en', {numeric: true});

/** Orders an attribute's values: S before M, and 9 before 10. */
export const bySize = (a, b) => SIZES.indexOf(a) - SIZES.indexOf(b) || collator.compare(a, b);
