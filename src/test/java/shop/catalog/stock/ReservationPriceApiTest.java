package shop.catalog.stock;

import static cacheguard.support.Problems.assertInvalid;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.Shop.Line;

/** What a reservation charges during and after a sale, and in another currency. The regular price is 12.50. */
@QuarkusTest
class ReservationPriceApiTest {

    private final Shop shop = Shop.shared();

    @Test
    void aSaleIsChargedOnlyInsideItsWindow() {
        long product = shop.stocked(9);

        setSale(product, "1 hour", "2 hours");
        shop.reserve(new Line(product, 1)).body("lines.price", contains(12.5f));
        setSale(product, "-1 hour", "1 hour");
        shop.reserve(new Line(product, 1)).body("lines.price", contains(8f));
        setSale(product, "-1 hour", "0");
        shop.reserve(new Line(product, 1)).body("lines.price", contains(12.5f));
    }

    @Test
    void unitsAddedAfterASaleCostTheCurrentPrice() {
        long product = shop.stocked(9);
        setSale(product, "-1 hour", "1 hour");
        String id = shop.hold(product, 1);
        shop.changeLines(id, new Line(product, 2)).body("lines.price", contains(8f));

        setSale(product, "-1 hour", "0");

        shop.changeLines(id, new Line(product, 5))
                .body("lines.quantity", contains(2, 3), "lines.price", contains(8f, 12.5f));
        shop.confirm(id, new Line(product, 3))
                .body("lines.quantity", contains(2, 1), "lines.price", contains(8f, 12.5f));
        shop.takeBack(id, new Line(product, 3)).body("lines.returned", contains(2, 1));
        shop.assertTotals(product, 9, 0);
    }

    @Test
    void unitsAddedDuringASaleCostTheSalesPrice() {
        long product = shop.stocked(9);
        String id = shop.hold(product, 1);

        setSale(product, "-1 hour", "1 hour");

        shop.changeLines(id, new Line(product, 5))
                .body("lines.quantity", contains(1, 4), "lines.price", contains(12.5f, 8f));
    }

    @Test
    void unitsAtOnePriceAreOneLineThoughASaleHasEndedBetweenThem() {
        long product = shop.stocked(9);
        setSale(product, "-1 hour", "1 hour");
        String id = shop.hold(product, 1);

        shop.sql().execute("update product set price = 8, sale_ends_at = now() where id = ?", product);

        shop.changeLines(id, new Line(product, 3))
                .body("lines.quantity", contains(3), "lines[0].allocations.quantity", contains(3));
    }

    @Test
    void aHoldKeepsTheCurrencyThatItNamed() {
        long mug = shop.stocked(9);
        long plate = shop.stocked(9);
        long unpriced = shop.stocked(9);
        shop.sql().execute("update product set prices = '{\"GBP\": {\"price\": 11}}' where id = ?", mug);
        shop.sql()
                .execute(
                        "update product set prices = '{\"GBP\": {\"price\": 7, \"sale\": {\"price\": 6}}}' where id = ?",
                        plate);

        String id = reserve("GBP", mug)
                .then()
                .body(containsString("\"price\":11.00"))
                .extract()
                .path("id");

        shop.changeLines(id, new Line(mug, 1), new Line(plate, 1))
                .body("lines.price", contains(11f, 6f), "lines.currency", contains("GBP", "GBP"));
        shop.changeLines(id, new Line(unpriced, 1))
                .statusCode(409)
                .body("detail", containsString("price in GBP"), "shortLines.available", contains(0));
        reserve("GBP", unpriced).then().statusCode(409);
        reserve("EUR", mug).then().body("lines.price", contains(12.5f));
        assertInvalid(reserve("pounds", mug), "currency", "ISO 4217");
    }

    private void setSale(long product, String startsIn, String endsIn) {
        shop.sql().execute("""
                update product set sale_price = 8, sale_starts_at = now() + ?::interval, sale_ends_at = now() + ?::interval
                where id = ?""", startsIn, endsIn, product);
    }

    private static Response reserve(String currency, long product) {
        return Api.admin()
                .body(Map.of("currency", currency, "lines", List.of(new Line(product, 1))))
                .post("/reservations");
    }
}
