package shop.catalog.product.search.index;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Price;
import shop.catalog.product.Product;

/**
 * What the index takes from a product.
 *
 * @param size about how many bytes it adds to a page
 */
record IndexedProduct(
        Revision revision,
        String sku,
        String name,
        @Nullable String description,
        @Nullable String brand,
        @Nullable String group,
        Map<String, String> attributes,
        List<String> tags,
        boolean published,
        long size) {

    /**
     * Enough of a product to bring its offer up to date, and to tell whether more has changed.
     *
     * @param checksum of the columns that its document is made from, apart from its offer
     * @param currencies all in which it has a price
     */
    record Revision(long id, long checksum, @Nullable String category, List<String> currencies, Offer offer) {}

    /** Knows nothing of its stock. */
    static IndexedProduct of(Product product) {
        SortedMap<String, BigDecimal> prices = Maps.transformValues(product.prices(), Price::currentPrice);
        int flags = product.published() ? Offer.PUBLISHED : 0;
        return new IndexedProduct(
                new Revision(
                        product.id(),
                        0,
                        product.category(),
                        currencies(product.currency(), prices),
                        Offer.of(product.version(), flags, product.currentPrice(), prices, List.of())),
                product.sku(),
                product.name(),
                product.description(),
                product.brand(),
                product.group(),
                product.attributes(),
                product.tags(),
                product.published(),
                0);
    }

    static List<String> currencies(String own, SortedMap<String, BigDecimal> others) {
        return Lists.asList(own, others.keySet().toArray(String[]::new));
    }
}
