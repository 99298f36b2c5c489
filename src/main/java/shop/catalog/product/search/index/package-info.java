/**
 * This instance's copy of what lists filter, sort, count and search. It follows the change log as the caches do, and
 * holds nothing that cannot be built again. {@link shop.catalog.product.search.index.ProductIndex} is the way in.
 */
package shop.catalog.product.search.index;
