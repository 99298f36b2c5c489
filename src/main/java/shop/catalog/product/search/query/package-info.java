/** Finds a page and its counts in one pass over a snapshot of the index. It starts at {@link shop.catalog.product.search.query.Finder}. */
package shop.catalog.product.search.query;
