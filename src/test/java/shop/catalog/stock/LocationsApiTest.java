package shop.catalog.stock;

import static cacheguard.support.Problems.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsInAnyOrder;
import static org.hamcrest.Matchers.containsString;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.Shop.Line;
import shop.catalog.stock.Shop.Reply;

/** Stock in several places. InventoryModelApiTest covers the arithmetic. */
@QuarkusTest
class LocationsApiTest {

    private final Shop shop = Shop.shared();
    private final String berlin = shop.location("berlin");

    @Test
    void aShopWithOneLocationSeesOnlyDefault() {
        long product = shop.stocked(5);

        shop.reserve(new Line(product, 2))
                .body("lines[0].allocations", contains(Map.of("location", "default", "quantity", 2)));

        shop.stock(product)
                .body("locations", contains(Map.of("location", "default", "onHand", 5, "reserved", 2, "available", 3)));
        shop.movements(product).body("items.location", contains("default"));
    }

    @Test
    void aLineIsSplitOnlyIfNoLocationHasEnough() {
        long product = stocked(2, 4);

        shop.reserve(new Line(product, 3)).body("lines[0].allocations.location", contains("default"));
        shop.reserve(new Line(product, 2, "default"))
                .statusCode(409)
                .body(
                        "shortLines",
                        contains(Map.of(
                                "productId", (int) product, "location", "default", "requested", 2, "available", 1)));
        String split = shop.reserve(new Line(product, 3))
                .body("lines[0].allocations.location", contains(berlin, "default"))
                .body("lines[0].allocations.quantity", contains(2, 1))
                .extract()
                .path("id");
        shop.move(split, "confirm").statusCode(200);

        shop.assertTotals(product, 3, 3);
        shop.movements(product)
                .body("items[0..1].location", containsInAnyOrder(berlin, "default"))
                .body("items[0..1].onHand", containsInAnyOrder(0, 3))
                .body("items[0..1].reservationId", contains(split, split));
    }

    @Test
    void aCountMustNameOneOfSeveralLocations() {
        long product = stocked(2, 4);

        shop.set(product, 9, true).statusCode(409).body("locations", contains(berlin, "default"));
        shop.adjust(product, 1).statusCode(200).body("locations.onHand", contains(2, 5));
        shop.transfer(product, berlin, "default", 2).statusCode(200);
        shop.set(product, 9, true).statusCode(200).body("locations.onHand", contains(0, 9));
    }

    @Test
    void aRetriedTransferMovesOnce() {
        long product = shop.stocked(5);
        String path = "/stock/" + product + "/transfers";
        String key = Shop.newKey();
        Map<String, Object> body = Map.of("from", "default", "to", berlin, "quantity", 2);

        Reply first = shop.postAsync(path, key, body).join();

        assertThat(shop.postAsync(path, key, body).join()).isEqualTo(first);
        assertThat(shop.postAsync(path, key, Map.of("from", "default", "to", berlin, "quantity", 1))
                        .join()
                        .status())
                .isEqualTo(422);
        shop.movements(product)
                .body("items.delta", contains(2, -2, 5))
                .body("items.location", contains(berlin, "default", "default"))
                .body("items.reason", contains("transfer", "transfer", "set"));
        Api.as("till", "checkout").body(body).post(path).then().statusCode(403);
        assertInvalid(
                Api.admin()
                        .body(Map.of("from", berlin, "to", berlin, "quantity", 1))
                        .post(path),
                "to",
                "differ");
    }

    @Test
    void everyCallRefusesALocationThatIsNotInTheDictionary() {
        long product = shop.stocked(5);
        String nowhere = Shop.newKey();
        Line[] lines = {new Line(product, 1), new Line(product, 1, nowhere)};

        Map.of(
                        shop.set(product, nowhere, 1, true), "location",
                        shop.adjust(product, nowhere, 1), "location",
                        shop.transfer(product, "default", nowhere, 1), "to",
                        shop.reserve(lines), "lines[1].location",
                        shop.changeLines(shop.hold(product, 1), lines), "lines[1].location")
                .forEach((answer, field) -> assertInvalid(answer.extract().response(), field, "dictionary locations"));
        shop.assertTotals(product, 5, 1);
    }

    @Test
    void bulkItemsAreDecidedByTheirLocation() {
        long product = shop.stocked(5);
        String sku = shop.sku(product);

        Api.admin()
                .body(Map.of(
                        "items",
                        List.of(
                                Map.of("sku", sku, "location", berlin, "onHand", 3, "expected", 0),
                                Map.of("sku", sku, "location", berlin, "delta", -1, "expected", 3),
                                Map.of("sku", sku, "location", berlin, "delta", -1, "expected", 7),
                                Map.of("sku", sku, "onHand", 1, "expected", 7),
                                Map.of("sku", sku, "location", Shop.newKey(), "onHand", 1),
                                Map.of("sku", sku, "delta", 1))))
                .post("/stock/bulk")
                .then()
                .body("items.status", contains(200, 200, 412, 409, 400, 200));

        shop.stock(product).body("locations.onHand", contains(2, 6));
        shop.assertTotals(product, 8, 0);
    }

    @Test
    void untrackedStockIsHeldAnywhereAndTrackedAgainOnceEveryLocationIsCovered() {
        long product = shop.product(true);
        shop.set(product, 0, false).statusCode(200);
        shop.reserve(new Line(product, 3, berlin)).statusCode(201);

        shop.set(product, "default", 9, true).statusCode(409).body("detail", containsString(berlin));
        shop.set(product, berlin, 3, true).statusCode(200);
        shop.set(product, berlin, 1, false).statusCode(200);

        shop.assertTotals(product, 1, 3);
    }

    @Test
    void onlyAnEmptyLocationCanBeDeletedAndItsReturnsGoToDefault() {
        long product = stocked(1, 0);
        delete(berlin).statusCode(409).body("detail", containsString("has stock"));
        delete("default").statusCode(409).body("detail", containsString("always exists"));
        String sale = shop.move(shop.hold(product, 1), "confirm").extract().path("id");

        delete(berlin).statusCode(204);

        shop.takeBack(sale, new Line(product, 1))
                .statusCode(200)
                .body("lines[0].allocations.location", contains(berlin));
        shop.stock(product).body("locations.location", contains("default"));
        shop.assertTotals(product, 1, 0);
    }

    @Test
    void aWriteWaitsForALocationThatIsLockedOrBeingDeleted() throws SQLException {
        long product = stocked(1, 0);
        String closing = shop.location("closing");

        CompletableFuture<Reply> reservation;
        CompletableFuture<Reply> adjustment;
        try (Connection feed = shop.sql().begin("""
                update stock_location set on_hand = 4 where product_id = %d;
                delete from dictionary_entry where dictionary = 'locations' and code = '%s'""".formatted(product, closing))) {
            reservation = shop.reserveAsync(Shop.newKey(), new Line(product, 4));
            adjustment = shop.postAsync(
                    "/stock/" + shop.product(true) + "/adjustments",
                    Shop.newKey(),
                    Map.of("delta", 1, "reason", "found", "location", closing));
            shop.awaitQueued(2);
            feed.commit();
        }

        assertThat(reservation.join().status()).isEqualTo(201);
        assertThat(adjustment.join().status()).isEqualTo(400);
        shop.assertTotals(product, 4, 4);
    }

    @Test
    void plainSqlMeansDefaultUnlessItNamesALocation() {
        long product = shop.product(true);

        shop.sql()
                .execute(
                        "insert into stock_location (product_id, location, on_hand) values (?, ?, 3)", product, berlin);
        shop.sql().execute("update stock set on_hand = 7 where product_id = ?", product);
        shop.stock(product).body("locations.onHand", contains(3, 7));
        Api.admin().delete("/products/{id}", product).then().statusCode(204);

        shop.movements(product).body("items.delta", containsInAnyOrder(3, 7, -3, -7));
        delete(berlin).statusCode(204);
    }

    @Test
    void noStatementBreaksALocationsRules() {
        long product = stocked(5, 9);
        String hold = shop.reserve(new Line(product, 2, berlin)).extract().path("id");

        Map.of(
                        "update stock_location set on_hand = 1 where product_id = :product", "23514",
                        "insert into reservation_line values (:hold, 1, :product, 4, 1, 'EUR', 0, :berlin)", "23514",
                        "insert into stock_location values (:product, 'default', 1)", "23514",
                        "insert into stock_location values (:product, 'no such place', 1)", "23503",
                        "update stock_location set reserved = 0 where product_id = :product", "23001",
                        "update stock_location set tracked = false where product_id = :product", "23001",
                        "delete from stock_location where product_id = :product", "23001",
                        "delete from stock where product_id = :product", "23001",
                        "delete from product where id = :product", "23001",
                        "truncate stock_location", "23001")
                .forEach((statement, state) -> shop.assertRefused(
                        statement
                                .replace(":product", Long.toString(product))
                                .replace(":hold", "'" + hold + "'")
                                .replace(":berlin", "'" + berlin + "'"),
                        state));

        shop.assertTotals(product, 14, 2);
    }

    @Test
    void aProductIsLoggedWhenItComesIntoOrGoesOutOfStockAtAnyLocation() throws SQLException {
        long product = stocked(2, 9);
        String row = " where product_id = " + product;

        assertThat(logs("update stock_location set on_hand = 1" + row)).isFalse();
        assertThat(logs("update stock_location set on_hand = 0" + row)).isTrue();
        assertThat(logs("delete from stock_location" + row)).isTrue();
        assertThat(logs("update stock set tracked = false" + row)).isTrue();
        String insert = "insert into stock_location values (" + product + ", '" + shop.location("oslo") + "', ";
        assertThat(logs(insert + "0)")).isFalse();
        assertThat(logs(insert + "1)")).isTrue();
    }

    /** Tries a statement without committing it. */
    private boolean logs(String statement) throws SQLException {
        try (Connection transaction = shop.sql().begin(statement);
                Statement query = transaction.createStatement();
                ResultSet logged = query.executeQuery(
                        "select from cache_pending_change where domain = 'availability' and writer = pg_current_xact_id()")) {
            return logged.next();
        }
    }

    private long stocked(long inBerlin, long atDefault) {
        long product = shop.stocked(atDefault);
        shop.set(product, berlin, inBerlin, true).statusCode(200);
        return product;
    }

    private static ValidatableResponse delete(String location) {
        return Api.admin()
                .delete("/dictionaries/locations/entries/{code}", location)
                .then();
    }
}
