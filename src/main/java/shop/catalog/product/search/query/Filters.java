package shop.catalog.product.search.query;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.search.index.CategoryTree;
import shop.catalog.product.search.index.Fields;

/**
 * Which products a list holds. A product needs all of the tags, and any value of each other list that has some.
 *
 * @param currency in which a product must have a price, or null to take each in its own
 * @param location where {@code inStock} looks, or null for anywhere
 */
public record Filters(
        @Nullable String text,
        List<String> skus,
        List<String> categories,
        List<String> brands,
        List<String> groups,
        List<String> tags,
        SortedMap<String, List<String>> attributes,
        @Nullable BigDecimal minPrice,
        @Nullable BigDecimal maxPrice,
        @Nullable String currency,
        @Nullable Boolean inStock,
        @Nullable String location,
        boolean drafts) {

    public Filters whateverTheStock() {
        return new Filters(
                text,
                skus,
                categories,
                brands,
                groups,
                tags,
                attributes,
                minPrice,
                maxPrice,
                currency,
                null,
                null,
                drafts);
    }

    /** Returns the filters that any of several values meets, by field. */
    Map<String, Collection<String>> choices(CategoryTree tree) {
        Map<String, Collection<String>> choices = new HashMap<>();
        choices.put(Fields.SKU, skus);
        choices.put(Fields.GROUP, groups);
        choices.put(Fields.CURRENCY, currency == null ? List.of() : List.of(currency));
        choices.put(Fields.BRAND, brands);
        choices.put(Fields.CATEGORY, tree.withAllBelow(categories));
        attributes.forEach((name, values) -> choices.put(Fields.ATTRIBUTE + name, values));
        choices.values().removeIf(Collection::isEmpty);
        return choices;
    }
}
