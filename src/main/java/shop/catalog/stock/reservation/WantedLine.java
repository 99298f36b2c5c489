package shop.catalog.stock.reservation;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a request asks of one product.
 *
 * @param productId negative for a SKU that no product has
 * @param sku the SKU, if the request named the product by it
 * @param hidden whether a refusal must keep the id to itself, so that a draft's SKU looks like an unknown one
 */
record WantedLine(long productId, @Nullable String sku, boolean hidden, List<Part> parts) {

    /** The request's line with this index. */
    record Part(int index, @Nullable String location, long quantity) {}

    static Set<Long> products(List<WantedLine> lines) {
        return lines.stream().map(WantedLine::productId).collect(toSet());
    }

    long quantity() {
        return parts.stream().mapToLong(Part::quantity).sum();
    }

    /** Returns how many must come from each location that is named. */
    SortedMap<String, Long> named() {
        SortedMap<String, Long> named = new TreeMap<>();
        for (Part part : parts) {
            if (part.location() != null) {
                named.merge(part.location(), part.quantity(), Long::sum);
            }
        }
        return named;
    }

    /** Returns how many may come from any location. */
    long anywhere() {
        return parts.stream()
                .filter(part -> part.location() == null)
                .mapToLong(Part::quantity)
                .sum();
    }

    WantedLine plus(WantedLine other) {
        return new WantedLine(
                productId,
                sku,
                hidden,
                Stream.concat(parts.stream(), other.parts.stream()).toList());
    }

    ShortLine shortAt(@Nullable String location, long requested, long available) {
        return new ShortLine(hidden ? null : productId, sku, location, requested, available);
    }
}
