package shop.catalog.product.search.query;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the index has for one page.
 *
 * @param last the place of the last hit, if more follow
 * @param total the items of the whole list
 * @param products those behind the items, which are more if the list is collapsed
 */
public record Found(
        List<Hit> hits,
        @Nullable Place last,
        int total,
        int products,
        Map<String, List<FacetCount>> facets,
        PriceRange priceRange,
        long stamp,
        boolean catchingUp) {

    /**
     * An item, as the index knows it.
     *
     * @param timedPrice its current price in the list's currency, if a sale can change that under the same version
     */
    public record Hit(long id, long version, @Nullable BigDecimal timedPrice) {}
}
