package shop.catalog.stock;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import shop.catalog.stock.Shop.Line;
import shop.catalog.stock.Shop.Reply;

/** 5,000 buyers for 3,000 units at three locations, with transfers and returns among them. Every call has a key. */
final class FlashSale {

    record Call(String path, String key, Object body) {}

    private static final int UNITS = 3000;
    private static final int RETURNS = 100;

    private final long product;
    private final List<String> locations;
    private final String earlierSale;
    private final Map<Call, CompletableFuture<Reply>> replies = new HashMap<>();

    /** Of the units, 100 have been sold, and come back during the first 4,500 buyers. */
    FlashSale(Shop shop) {
        product = shop.product(true);
        locations = List.of(shop.location("berlin"), Location.DEFAULT, shop.location("oslo"));
        locations.forEach(
                location -> shop.set(product, location, UNITS / 3, true).statusCode(200));
        earlierSale = shop.reserve(new Line(product, 60, locations.get(0)), new Line(product, 40, locations.get(2)))
                .extract()
                .path("id");
        shop.move(earlierSale, "confirm").statusCode(200);
    }

    long product() {
        return product;
    }

    /** Returns the calls of every second buyer in a range, which is one instance's share. */
    List<Call> calls(int from, int to) {
        List<Call> calls = new ArrayList<>();
        for (int buyer = from; buyer < to; buyer += 2) {
            String location = locations.get(buyer % 3);
            Line line = new Line(product, 1, buyer % 5 == 0 ? location : null);
            calls.add(new Call("/reservations", "buy-" + buyer, Shop.order(line)));
            if (buyer % 25 == 0) {
                calls.add(new Call(
                        "/stock/" + product + "/transfers",
                        "transfer-" + buyer,
                        Map.of("from", location, "to", locations.get((buyer + 1) % 3), "quantity", 7)));
            }
            if (buyer % 45 == 0 && buyer < 45 * RETURNS) {
                calls.add(new Call(
                        "/reservations/" + earlierSale + "/returns",
                        "return-" + buyer,
                        Shop.order(new Line(product, 1))));
            }
        }
        return calls;
    }

    /** A retry takes the place of the first try. */
    void send(Shop shop, List<Call> calls) {
        calls.forEach(call -> replies.put(call, shop.postAsync(call.path(), call.key(), call.body())));
    }

    List<Reply> await(List<Call> calls) {
        return calls.stream()
                .map(call -> requireNonNull(replies.get(call)).join())
                .toList();
    }

    void assertSoldOut(Shop shop) {
        assertThat(statuses("buy-")).isEqualTo(Map.of(201, (long) UNITS, 409, 5000L - UNITS));
        assertThat(statuses("return-")).isEqualTo(Map.of(200, (long) RETURNS));
        assertThat(statuses("transfer-"))
                .containsOnlyKeys(200, 409)
                .containsEntry(
                        200,
                        shop.sql()
                                .queryLong(
                                        "select count(*) / 2 from stock_movement where product_id = ? and reason = 'transfer'",
                                        product));
        shop.assertTotals(product, UNITS, UNITS);
        shop.stock(product).body("locations.available", contains(0, 0, 0));
    }

    private Map<Integer, Long> statuses(String kind) {
        return Shop.statuses(List.copyOf(
                Maps.filterKeys(replies, call -> call.key().startsWith(kind)).values()));
    }
}
