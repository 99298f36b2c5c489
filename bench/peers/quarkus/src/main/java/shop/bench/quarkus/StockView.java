package shop.bench.quarkus;

import java.util.List;

/** A stock figure with the same JSON as the service's. */
public record StockView(
        long productId, long onHand, long reserved, long available, boolean tracked, List<Level> locations) {

    public record Level(String location, long onHand, long reserved, long available) {}
}
