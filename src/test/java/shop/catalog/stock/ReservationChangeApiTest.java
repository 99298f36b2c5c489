package shop.catalog.stock;

import static cacheguard.support.Problems.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shop.catalog.stock.Shop.Line;
import shop.catalog.stock.Shop.Reply;

/** A hold follows its order: the cart changes, part of it is sold, and some comes back. */
@QuarkusTest
class ReservationChangeApiTest {

    private final Shop shop = Shop.shared();

    @Test
    void whatAHoldHasCountsAsItsOwnAtItsPrice() {
        long mug = shop.stocked(2);
        long plate = shop.stocked(2);
        String id = shop.hold(mug, 1);
        String expiry = shop.reservation(id).extract().path("expiresAt");
        shop.sql().execute("update product set price = 20.00 where id in (?, ?)", mug, plate);

        shop.changeLines(id, new Line(plate, 1), new Line(mug, 3))
                .statusCode(409)
                .body("shortLines", contains(Map.of("productId", (int) mug, "requested", 3, "available", 2)));
        shop.assertTotals(plate, 2, 0);
        ValidatableResponse changed = shop.changeLines(id, new Line(plate, 1), new Line(mug, 2))
                .statusCode(200)
                .body("lines.price", contains(20f, 12.5f))
                .body("expiresAt", equalTo(expiry));

        shop.reservation(id).body(equalTo(changed.extract().asString()));
        shop.assertTotals(mug, 2, 2);
        shop.assertTotals(plate, 2, 1);
    }

    @Test
    void aHoldCanKeepWhatWasUnpublishedButNotGainMore() {
        long product = shop.stocked(5);
        String id = shop.hold(product, 3);
        shop.sql().execute("update product set published = false where id = ?", product);

        shop.changeLines(id, new Line(product, 4)).statusCode(409).body("shortLines.available", contains(3));
        shop.changeLines(id, new Line(product, 2)).statusCode(200);
        shop.confirm(id, new Line(product, 1)).statusCode(200);

        shop.movements(product).body("items.onHand", contains(4, 5));
    }

    @Test
    void aConfirmationThatQueuedBehindAChangeSellsTheNewLines() throws SQLException {
        long dropped = shop.stocked(5);
        long gained = shop.stocked(5);
        String id = shop.hold(dropped, 2);

        CompletableFuture<Reply> confirmation;
        try (Connection lock = shop.lockStock(dropped);
                Statement change = lock.createStatement()) {
            confirmation = shop.postAsync("/reservations/" + id + "/confirm", id, Map.of());
            shop.awaitQueued(1);
            change.execute("""
                    delete from reservation_line where reservation_id = '%1$s';
                    insert into reservation_line values ('%1$s', 1, %2$d, 3, 1, 'EUR')""".formatted(id, gained));
            lock.commit();
        }

        assertThat(confirmation.join().body()).contains("confirmed", "\"productId\":" + gained + ",\"quantity\":3");
        shop.assertTotals(dropped, 5, 0);
        shop.assertTotals(gained, 2, 0);
    }

    @Test
    void aPartialConfirmationSellsItsLinesAndReleasesTheRest() {
        long mug = shop.stocked(5);
        long plate = shop.stocked(5);
        String id = shop.reserve(new Line(mug, 3), new Line(plate, 2)).extract().path("id");

        shop.confirm(id, new Line(mug, 4), new Line(shop.stocked(1), 1))
                .statusCode(409)
                .body("shortLines.available", contains(3, 0));
        String sale = shop.confirm(id, new Line(mug, 2))
                .statusCode(200)
                .body("status", equalTo("confirmed"), "lines.quantity", contains(2))
                .extract()
                .asString();

        shop.confirm(id, new Line(mug, 1), new Line(mug, 1)).statusCode(200).body(equalTo(sale));
        shop.move(id, "confirm").statusCode(200).body(equalTo(sale));
        shop.confirm(id, new Line(mug, 1)).statusCode(409).body("reservationStatus", equalTo("confirmed"));
        shop.assertTotals(mug, 3, 0);
        shop.assertTotals(plate, 5, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                           | 200 | confirmed
            {}                                           | 200 | confirmed
            {"lines": [{"productId": 1, "quantity": 1}]} | 415 | held
            """)
    void aBodyThatIsCalledAFormConfirmsOnlyIfItSaysNothing(String body, int status, String state) {
        String id = shop.hold(shop.stocked(1), 1);

        Api.admin()
                .contentType("application/x-www-form-urlencoded")
                .body(body)
                .post("/reservations/{id}/confirm", id)
                .then()
                .statusCode(status);

        shop.reservation(id).body("status", equalTo(state));
    }

    @Test
    void returnsThatRaceNeverExceedTheSale() {
        long product = shop.stocked(5);
        String id = shop.hold(product, 4);
        shop.takeBack(id, new Line(product, 1)).statusCode(409).body("reservationStatus", equalTo("held"));
        shop.confirm(id, new Line(product, 3)).statusCode(200);

        var replies = Shop.many(
                10,
                i -> shop.postAsync(
                        "/reservations/" + id + "/returns", Shop.newKey(), Shop.order(new Line(product, 1))));

        assertThat(Shop.statuses(replies)).isEqualTo(Map.of(200, 3L, 409, 7L));
        shop.reservation(id).body("lines.quantity", contains(3), "lines.returned", contains(3));
        shop.assertTotals(product, 5, 0);
    }

    @Test
    void aRetriedReturnCountsOnce() {
        long product = shop.stocked(5);
        String path = "/reservations/" + sell(product, 3) + "/returns";
        String key = Shop.newKey();
        Map<String, Object> one = Shop.order(new Line(product, 1));

        Reply first = shop.postAsync(path, key, one).join();

        assertThat(shop.postAsync(path, key, one).join()).isEqualTo(first);
        assertThat(shop.postAsync("/reservations/" + sell(product, 1) + "/returns", key, one)
                        .join()
                        .status())
                .isEqualTo(422);
        shop.assertTotals(product, 2, 0);
    }

    @Test
    void aReturnRespectsTheLimitOfStockAndOutlivesItsProduct() {
        long product = shop.stocked(5);
        String id = sell(product, 2);
        shop.set(product, StockLevel.MAX_ON_HAND, true).statusCode(200);

        shop.takeBack(id, new Line(product, 1)).statusCode(409);
        Api.admin().delete("/products/{id}", product).then().statusCode(204);

        shop.takeBack(id, new Line(product, 1)).statusCode(200).body("lines.returned", contains(1));
        shop.movements(product).body("items[0].onHand", equalTo(0));
    }

    @Test
    void everyCallTakesASkuInPlaceOfTheId() {
        long product = shop.stocked(9);
        String sku = shop.sku(product);

        String path = Api.admin()
                .body(Map.of("lines", List.of(Map.of("sku", sku, "quantity", 1), new Line(product, 2))))
                .post("/reservations")
                .then()
                .body("lines.productId", contains((int) product), "lines.quantity", contains(3))
                .extract()
                .header("Location")
                .replace("/api/v1", "");
        Api.admin()
                .body(bySku(sku, 10))
                .put(path + "/lines")
                .then()
                .body(
                        "shortLines",
                        contains(Map.of("productId", (int) product, "sku", sku, "requested", 10, "available", 9)));
        Api.admin().body(bySku(" " + sku + " ", 5)).put(path + "/lines").then().statusCode(200);
        Api.admin().body(bySku(sku, 4)).post(path + "/confirm").then().statusCode(200);
        Api.admin().body(bySku(sku, 1)).post(path + "/returns").then().statusCode(200);

        shop.assertTotals(product, 6, 0);
    }

    @Test
    void aDraftsSkuLooksLikeAnUnknownOne() {
        for (String sku : List.of(shop.sku(shop.product(false)), Shop.newKey())) {
            Api.admin()
                    .body(bySku(sku, 1))
                    .post("/reservations")
                    .then()
                    .statusCode(409)
                    .body("shortLines", contains(Map.of("sku", sku, "requested", 1, "available", 0)));
        }
    }

    @Test
    void aRetryGetsItsAnswerAfterTheSkuHasGone() {
        long product = shop.stocked(5);
        Map<String, Object> order = bySku(shop.sku(product), 2);
        String key = Shop.newKey();
        Reply first = shop.postAsync("/reservations", key, order).join();

        shop.sql().execute("update product set sku = ? where id = ?", key, product);

        assertThat(shop.postAsync("/reservations", key, order).join()).isEqualTo(first);
        shop.assertTotals(product, 5, 2);
    }

    @ParameterizedTest
    @CsvSource({"PUT, lines, extend", "POST, confirm, extend", "POST, returns, confirm"})
    void eachCallNeedsLinesItsRoleAndTheCurrentTag(String method, String call, String before) {
        long product = shop.stocked(5);
        String id = shop.hold(product, 2);
        String tag = shop.move(id, before).extract().header("ETag");
        String path = "/reservations/" + id + "/" + call;
        Map<String, Object> one = Shop.order(new Line(product, 1));

        assertInvalid(Api.admin().body(Shop.order()).request(method, path), "lines", "size");
        assertInvalid(
                Api.admin()
                        .body(Map.of("lines", List.of(Map.of("productId", product, "sku", "A", "quantity", 1))))
                        .request(method, path),
                "lines[0].productId",
                "not both");
        Api.as("clerk", "stock-writer").body(one).request(method, path).then().statusCode(403);
        Api.admin()
                .header("If-Match", "\"old\"")
                .body(one)
                .request(method, path)
                .then()
                .statusCode(412);
        Api.as("till", "checkout")
                .header("If-Match", tag)
                .body(one)
                .request(method, path)
                .then()
                .statusCode(200);
    }

    private String sell(long product, long quantity) {
        return shop.move(shop.hold(product, quantity), "confirm").extract().path("id");
    }

    private static Map<String, Object> bySku(String sku, long quantity) {
        return Map.of("lines", List.of(Map.of("sku", sku, "quantity", quantity)));
    }
}
