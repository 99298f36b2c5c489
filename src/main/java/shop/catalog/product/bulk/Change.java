package shop.catalog.product.bulk;

import org.jspecify.annotations.Nullable;
import shop.catalog.product.ProductRequest;

/**
 * What the items of one step make of one product.
 *
 * @param before null for a new product
 */
record Change(@Nullable ProductRequest before, ProductRequest after) {}
