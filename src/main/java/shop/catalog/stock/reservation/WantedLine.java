package shop.catalog.stock.reservation;

import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a request asks of one product.
 *
 * @param productId negative for a SKU that no product has
 * @param sku the SKU, if the request named the product by it
 * @param hidden whether a refusal must keep the id to itself, so that a draft's SKU looks like an unknown one
 */
record WantedLine(long productId, @Nullable String sku, boolean hidden, long quantity) {

    static Map<Long, Long> quantities(List<WantedLine> lines) {
        return lines.stream().collect(toMap(WantedLine::productId, WantedLine::quantity));
    }

    WantedLine plus(WantedLine other) {
        return new WantedLine(productId, sku, hidden, quantity + other.quantity);
    }
}
