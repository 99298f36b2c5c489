package shop.catalog.stock;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.Shop.Line;
import shop.catalog.stock.Shop.Reply;

@QuarkusTest
class ReservationRaceApiTest {

    private final Shop shop = Shop.shared();

    @Test
    void aHundredBuyersShareTenItems() {
        long product = shop.stocked(10);

        List<CompletableFuture<Reply>> replies =
                Shop.many(100, i -> shop.reserveAsync(Shop.newKey(), new Line(product, 1)));

        assertThat(Shop.statuses(replies)).isEqualTo(Map.of(201, 10L, 409, 90L));
        shop.assertTotals(product, 10, 10);
    }

    @Test
    void aWriteWaitsForARowThatIsBeingInserted() throws SQLException {
        long product = shop.product(true);

        try (Connection feed =
                shop.sql().begin("insert into stock (product_id, on_hand) values (" + product + ", 5)")) {
            CompletableFuture<Reply> reply = shop.postAsync(
                    "/stock/" + product + "/adjustments", Shop.newKey(), Map.of("delta", 1, "reason", "found"));
            shop.awaitQueued(1);
            shop.stocked(1);
            feed.commit();

            assertThat(reply.join().status()).isEqualTo(200);
        }
        shop.assertTotals(product, 6, 0);
    }

    @Test
    void aLockedReservationHoldsUpNoOtherOfItsProduct() throws SQLException {
        long product = shop.stocked(2);
        String id = shop.hold(product, 1);

        try (Connection session = shop.sql().begin("select from reservation where id = '" + id + "' for update")) {
            CompletableFuture<Reply> reply = shop.postAsync("/reservations/" + id + "/confirm", id, Map.of());
            shop.awaitQueued(1);
            shop.move(shop.hold(product, 1), "confirm").statusCode(200);
            assertThat(reply).isNotDone();
            session.commit();

            assertThat(reply.join().status()).isEqualTo(200);
        }
        shop.assertTotals(product, 0, 0);
    }

    @Test
    void aProductDeletedDuringAReservationIsNotReserved() throws SQLException {
        long product = shop.stocked(1);

        try (Connection deletion = shop.sql().begin("delete from product where id = " + product)) {
            CompletableFuture<Reply> reply = shop.reserveAsync(Shop.newKey(), new Line(product, 1));
            shop.awaitQueued(1);
            deletion.commit();

            assertThat(reply.join().status()).isEqualTo(409);
        }
    }
}
