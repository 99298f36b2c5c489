package shop.catalog.product.search.index;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Product;

/**
 * What the index takes from a product.
 *
 * @param size about how many bytes it adds to a page
 */
record IndexedProduct(
        Revision revision,
        long version,
        String sku,
        String name,
        BigDecimal price,
        @Nullable String description,
        @Nullable String brand,
        @Nullable String group,
        Map<String, String> attributes,
        List<String> tags,
        boolean published,
        long size) {

    /**
     * Enough of a product to tell whether its document is out of date.
     *
     * @param writer the transaction that wrote the row, which changes even when triggers are switched off
     */
    record Revision(
            long id, long writer, boolean inStock, @Nullable String category) {}

    static IndexedProduct of(Product product, boolean inStock) {
        return new IndexedProduct(
                new Revision(product.id(), 0, inStock, product.category()),
                product.version(),
                product.sku(),
                product.name(),
                product.price(),
                product.description(),
                product.brand(),
                product.group(),
                product.attributes(),
                product.tags(),
                product.published(),
                0);
    }
}
