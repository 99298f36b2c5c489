package shop.catalog.stock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.everyItem;
import static shop.catalog.bulk.Bulk.item;
import static shop.catalog.bulk.Bulk.statuses;
import static shop.catalog.product.Products.create;
import static shop.catalog.product.Products.unique;

import cacheguard.support.Api;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import shop.catalog.bulk.Bulk;
import shop.catalog.stock.Shop.Line;
import shop.catalog.stock.Shop.Reply;

@QuarkusTest
class StockBulkApiTest {

    private final Shop shop = Shop.shared();
    private final String mug = unique();
    private final String cap = unique();
    private final long mugId = create("sku", mug);
    private final long capId = create("sku", cap);

    @Test
    void eachItemIsAMovementInTheOrderSent() {
        shop.assertLevel(mugId, 0, 0);

        JsonNode outcomes = new Bulk("/stock/bulk", Api.as("erp", "stock-writer"))
                .send(
                        item(mug, "'onHand': 38, 'expected': 0"),
                        item(cap, "'delta': 3, 'reason': 'Delivery 5512'"),
                        item(mug, "'delta': -2"),
                        item(mug, "'onHand': 36"),
                        item(mug, "'onHand': 40, 'expected': 36, 'reason': 'Count'"),
                        item(mug, "'onHand': 41"));

        assertThat(statuses(outcomes)).containsOnly(200);
        shop.assertTotals(mugId, 41, 0);
        shop.assertTotals(capId, 3, 0);
        Api.admin()
                .get("/stock/{id}/movements", mugId)
                .then()
                .body("items.delta", contains(1, 4, -2, 38))
                .body("items.reason", contains("set", "Count", "adjustment", "set"))
                .body("items.actor", everyItem(equalTo("erp")));
    }

    @Test
    void aRefusedItemHasTheStatusOfItsSingleCallAndCostsOnlyItself() {
        shop.set(mugId, 5, true).statusCode(200);
        shop.hold(mugId, 3);

        JsonNode outcomes = Bulk.stock()
                .send(
                        item(mug, "'onHand': 2"),
                        item(mug, "'delta': -6"),
                        item(mug, "'delta': 1, 'expected': 4"),
                        item(unique(), "'onHand': 1"),
                        item(mug, "'onHand': -1"),
                        item(mug, "'delta': 0"),
                        item(mug, "'delta': 9223372036854775807"),
                        item(mug, "'delta': 1, 'onHand': 6"),
                        item(mug, "'delta': 1, 'tracked': false"),
                        item(mug, "'delta': 1, 'reason': ' '"),
                        item(cap, "'onHand': 0, 'tracked': false"));

        assertThat(statuses(outcomes)).containsExactly(409, 409, 412, 404, 400, 400, 400, 400, 400, 400, 200);
        assertThat(outcomes.at("/0/problem"))
                .isEqualTo(shop.set(mugId, 2, true).extract().as(JsonNode.class));
        assertThat(outcomes.at("/2/problem/onHand").asLong()).isEqualTo(5);
        shop.assertTotals(mugId, 5, 3);
        shop.stock(capId).body("tracked", equalTo(false));
    }

    @Test
    void anItemThatChangesNothingWritesNothing() {
        shop.set(mugId, 5, true).statusCode(200);
        String written = "select xmin from stock where product_id = " + mugId;
        String before = shop.sql().queryString(written);

        assertThat(statuses(Bulk.stock().send(item(mug, "'onHand': 5"), item(cap, "'onHand': 5"))))
                .containsOnly(200);

        assertThat(shop.sql().queryString(written)).isEqualTo(before);
    }

    @Test
    void cartsAndBulkWritesInEitherOrderAllGoThrough() {
        shop.set(mugId, 100, true).statusCode(200);
        shop.set(capId, 100, true).statusCode(200);
        List<Map<String, Object>> items = List.of(Map.of("sku", mug, "delta", 1), Map.of("sku", cap, "delta", 2));

        List<CompletableFuture<Reply>> replies = Shop.many(30, n -> switch (n % 3) {
            case 0 -> shop.reserveAsync(Shop.newKey(), new Line(capId, 1), new Line(mugId, 1));
            case 1 -> shop.postAsync("/stock/bulk", Shop.newKey(), Map.of("items", items));
            default -> shop.postAsync("/stock/bulk", Shop.newKey(), Map.of("items", Lists.reverse(items)));
        });

        assertThat(Shop.statuses(replies)).isEqualTo(Map.of(200, 20L, 201, 10L));
        shop.assertTotals(mugId, 120, 10);
        shop.assertTotals(capId, 140, 10);
    }
}
