package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shop.catalog.stock.Shop.Line;

@QuarkusTest
class ReservationApiTest {

    private final Shop shop = Shop.shared();

    @Test
    void holdsEveryLineAtThePriceOfTheMoment() {
        long mug = shop.stocked(5);
        long plate = shop.stocked(5);

        ValidatableResponse created = Api.as("till", "checkout")
                .body(Map.of(
                        "lines",
                        List.of(new Line(plate, 1), new Line(mug, 2), new Line(plate, 2)),
                        "reference",
                        "cart-1"))
                .post("/reservations")
                .then()
                .statusCode(201)
                .body("status", equalTo("held"))
                .body("reference", equalTo("cart-1"))
                .body("lines.quantity", contains(3, 2))
                .body(containsString("\"price\":12.50"));
        String id = created.extract().path("id");
        shop.sql().execute("update product set price = 99 where id = ?", mug);

        created.header("Location", "/api/v1/reservations/" + id);
        assertThat(Duration.between(time(created, "createdAt"), time(created, "expiresAt")))
                .hasSeconds(900);
        shop.reservation(id).statusCode(200).body(equalTo(created.extract().asString()));
        shop.assertTotals(mug, 5, 2);
        shop.assertTotals(plate, 5, 3);
    }

    @Test
    void oneShortLineRefusesThemAll() {
        long plenty = shop.stocked(5);
        long scarce = shop.stocked(1);

        shop.reserve(new Line(plenty, 2), new Line(scarce, 2))
                .statusCode(409)
                .body("shortLines", contains(Map.of("productId", (int) scarce, "requested", 2, "available", 1)));

        shop.assertTotals(plenty, 5, 0);
    }

    @Test
    void aProductNamedTwiceCountsTwice() {
        long product = shop.stocked(5);

        shop.reserve(new Line(product, 3), new Line(product, 3))
                .statusCode(409)
                .body("shortLines.requested", contains(6));
    }

    @Test
    void draftsAndUnknownProductsLookSoldOut() {
        long draft = shop.product(false);
        shop.set(draft, 5, false).statusCode(200);

        shop.reserve(new Line(draft, 1), new Line(Long.MAX_VALUE, 1), new Line(shop.product(true), 1))
                .statusCode(409)
                .body("shortLines.available", contains(0, 0, 0));
    }

    @Test
    void untrackedStockIsAlwaysThereAndNeverFalls() {
        long product = shop.product(true);
        shop.set(product, 2, false).statusCode(200);
        String id = shop.hold(product, 50);

        shop.set(product, 2, true).statusCode(409);
        shop.move(id, "confirm").statusCode(200);

        shop.assertTotals(product, 2, 0);
    }

    @ParameterizedTest
    @CsvSource({"confirm, confirmed, release, 3", "release, released, confirm, 5"})
    void aReservationEndsOnce(String action, String state, String other, long onHand) {
        long product = shop.stocked(5);
        String id = shop.hold(product, 2);

        shop.move(id, action).statusCode(200).body("status", equalTo(state));
        shop.move(id, action).statusCode(200).body("status", equalTo(state));
        shop.move(id, other).statusCode(409).body("reservationStatus", equalTo(state));
        shop.move(id, "extend").statusCode(409);

        shop.assertTotals(product, onHand, 0);
    }

    @Test
    void aMoveNeedsNoBodyOrContentType() {
        String id = shop.hold(shop.stocked(1), 1);

        Api.admin().noContentType().post("/reservations/{id}/extend", id).then().statusCode(200);
        Api.admin()
                .noContentType()
                .post("/reservations/{id}/confirm", id)
                .then()
                .statusCode(200);
    }

    @Test
    void anExtensionNeverShortensAHold() {
        String id = shop.hold(shop.stocked(1), 1);
        Instant first = time(shop.reservation(id), "expiresAt");

        assertThat(extend(id, 1)).isEqualTo(first);
        assertThat(extend(id, 3600))
                .isAfter(first.plusSeconds(2700))
                .isEqualTo(time(shop.reservation(id), "expiresAt"));
    }

    @Test
    void aHoldExpiresByItself() {
        long product = shop.stocked(1);
        double expired = Api.endpoint().metric("catalog_reservations_ended_total", "state=expired");

        String id = Api.admin()
                .body(Map.of("lines", List.of(new Line(product, 1)), "ttlSeconds", 1))
                .post("/reservations")
                .path("id");

        eventually("the expiry").untilAsserted(() -> shop.assertTotals(product, 1, 0));
        shop.reservation(id).body("status", equalTo("expired"));
        eventually("the count")
                .until(() -> Api.endpoint().metric("catalog_reservations_ended_total", "state=expired") > expired);
    }

    @Test
    void aLapsedHoldNeverReadsAsHeld() {
        long product = shop.stocked(1);
        String id = shop.hold(product, 1);

        shop.lapse(id);

        shop.reservation(id).body("status", equalTo("expired"));
        eventually("the figure").untilAsserted(() -> shop.assertTotals(product, 1, 0));
    }

    @Test
    void aHoldThatLapsesWhileItsConfirmationWaitsIsNotConfirmed() throws SQLException {
        long product = shop.stocked(1);
        String id = shop.hold(product, 1);

        CompletableFuture<Shop.Reply> confirmation;
        try (Connection lock = shop.lockStock(product)) {
            confirmation = shop.postAsync("/reservations/" + id + "/confirm", id, Map.of());
            shop.awaitQueued(1);
            shop.lapse(id);
            lock.commit();
        }

        assertThat(confirmation.join().status()).isEqualTo(409);
        shop.assertTotals(product, 1, 0);
    }

    @Test
    void aHeldProductCannotBeDeletedAndItsHistoryOutlivesIt() {
        long product = shop.stocked(5);
        String id = shop.hold(product, 2);

        Api.admin().delete("/products/{id}", product).then().statusCode(409);
        shop.move(id, "confirm").statusCode(200);
        Api.admin().delete("/products/{id}", product).then().statusCode(204);

        shop.stock(product).statusCode(404);
        shop.reservation(id).statusCode(200).body("lines.quantity", contains(2));
        Api.admin().get("/stock/{id}/movements", product).then().body("items.delta", contains(-3, -2, 5));
    }

    @Test
    void anUnknownReservationIsNotFound() {
        String id = UUID.randomUUID().toString();

        shop.reservation(id).statusCode(404);
        shop.move(id, "confirm").statusCode(404);
        shop.move("7", "confirm").statusCode(404);
    }

    private static Instant extend(String id, int ttlSeconds) {
        return time(
                Api.admin()
                        .body(Map.of("ttlSeconds", ttlSeconds))
                        .post("/reservations/{id}/extend", id)
                        .then()
                        .statusCode(200),
                "expiresAt");
    }

    private static Instant time(ValidatableResponse reservation, String field) {
        return Instant.parse(reservation.extract().path(field));
    }
}
