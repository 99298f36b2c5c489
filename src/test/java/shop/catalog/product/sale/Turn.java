package shop.catalog.product.sale;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Call;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The moment at which a sale of the shop's first products starts or ends, and the ways in which a shopper sees it. */
record Turn(SaleShop shop, int products, String currency, boolean starts, Instant moment, Duration limit) {

    private static final int SAMPLE = 20;

    String title() {
        return "%s of %d".formatted(starts ? "Start" : "End", products);
    }

    /** For each kind of read, whether an instance shows the new price in it. */
    Map<String, Predicate<ServiceProcess>> views(String cursor) {
        Call sample = shop.batches(products, products / SAMPLE).get(0);
        Call onSale = Call.get("/products?limit=1&brand=%s&currency=%s&maxPrice=%d"
                .formatted(shop.brand(), currency, SaleShop.BELOW_REGULAR));
        Call feed = Call.get("/changes?wait=5&limit=1&after=" + cursor);
        return Map.of(
                "products", instance -> turned(sample, instance) == SAMPLE,
                "groups", instance -> turned(shop.group(products - 1), instance) == 4,
                "lists", instance -> read(onSale, instance).get("total").asInt() == (starts ? products : 0),
                "feed", instance -> !read(feed, instance).get("items").isEmpty());
    }

    /** Reads every product and the watched article, which also has the instance cache them. Counts the new prices. */
    long turnedOn(ServiceProcess instance) {
        read(shop.group(products - 1), instance);
        return shop.batches(products, 1).stream()
                .mapToLong(batch -> turned(batch, instance))
                .sum();
    }

    /** The products that the feed names after the cursor, once there are as many as products. */
    Set<String> namedInFeed(String cursor, ServiceProcess instance) {
        Set<String> ids = new HashSet<>();
        String[] after = {cursor};
        eventually("the feed names every product")
                .pollInterval(Duration.ofMillis(1))
                .until(() -> {
                    JsonNode page = read(Call.get("/changes?wait=1&after=" + after[0]), instance);
                    after[0] = page.get("next").asText();
                    page.get("items")
                            .valueStream()
                            .filter(item -> item.get("type").asText().equals("product"))
                            .forEach(item -> ids.add(item.path("id").asText("everything")));
                    return ids.size() >= products || ids.contains("everything");
                });
        return ids;
    }

    static JsonNode read(Call call, ServiceProcess instance) {
        Reply reply = call.sendTo(instance);
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        return reply.json();
    }

    private long turned(Call items, ServiceProcess instance) {
        return read(items, instance)
                .get("items")
                .valueStream()
                .map(product -> product.get("currency").asText().equals(currency)
                        ? product
                        : product.get("prices").get(currency))
                .filter(price -> (price.get("currentPrice").asInt() < SaleShop.BELOW_REGULAR) == starts)
                .count();
    }
}
