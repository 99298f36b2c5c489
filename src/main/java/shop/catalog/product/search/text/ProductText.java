package shop.catalog.product.search.text;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * What a search reads of a product.
 *
 * @param categoryLabels of its category and those above it
 */
public record ProductText(
        String sku,
        String name,
        @Nullable String brand,
        @Nullable String description,
        Collection<String> attributeValues,
        Collection<String> tags,
        Collection<String> categoryLabels,
        boolean published) {}
