package shop.catalog.stock;

import static cacheguard.support.Problems.assertInvalid;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import io.restassured.response.ValidatableResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.Shop.Line;

@QuarkusTest
class ReservationListApiTest {

    private final Shop shop = Shop.shared();

    @Test
    void filtersMustAllMatchAndItemsAreWhole() {
        long mug = shop.stocked(9);
        long plate = shop.stocked(9);
        String cart = Shop.newKey();
        String both = reserve(cart, new Line(plate, 1), new Line(mug, 2));
        String sold = reserve(cart + "-2", new Line(mug, 1));
        String plates = reserve(cart, new Line(plate, 1));
        shop.move(sold, "confirm").statusCode(200);

        list("limit=1").body("items.id", contains(plates));
        list("productId=" + mug).body("items.id", contains(sold, both));
        list("reference=" + cart).body("items.id", contains(plates, both));
        list("reference=" + cart + "&status=confirmed").body("items", empty());
        list("productId=" + mug + "&status=held")
                .body(
                        "items",
                        contains(equalTo(
                                shop.reservation(both).extract().jsonPath().getMap("$"))));
    }

    @Test
    void aLapsedHoldIsListedAsExpiredBeforeAnySweep() throws SQLException {
        long product = shop.stocked(1);
        String id = shop.hold(product, 1);

        try (Connection lock = shop.lockStock(product)) {
            shop.lapse(id);

            list("status=held&productId=" + product).body("items", empty());
            list("status=expired&productId=" + product).body("items.status", contains("expired"));
            lock.commit();
        }
    }

    @Test
    void pagesSkipAndRepeatNothingAmongHoldsOfOneMoment() {
        long product = shop.stocked(7);
        List<String> holds = shop.sql().queryStrings("""
                with held as (insert into reservation (expires_at) select now() + '1h' from generate_series(1, 7) returning id)
                insert into reservation_line (reservation_id, product_id, quantity, price, currency)
                select id, ?, 1, 1, 'EUR' from held returning reservation_id""", product);

        List<String> listed = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonPath page = list("limit=3&productId=" + product + "&cursor=" + cursor)
                    .extract()
                    .jsonPath();
            listed.addAll(page.getList("items.id"));
            cursor = page.getString("next");
        }

        assertThat(listed).containsExactlyInAnyOrderElementsOf(holds);
    }

    @Test
    void itIsForTheCheckoutAndTheWarehouse() {
        Api.as("till", "checkout").get("/reservations").then().statusCode(200);
        Api.as("clerk", "stock-writer").get("/reservations").then().statusCode(200);
        Api.as("editor", "catalog-writer").get("/reservations").then().statusCode(403);
        Api.anonymous().get("/reservations").then().statusCode(401);
    }

    @Test
    void badParametersAreNamed() {
        String farFuture = "{\"micros\": " + Long.MAX_VALUE + ", \"id\": \"" + UUID.randomUUID() + "\"}";
        String cursor = Base64.getUrlEncoder().withoutPadding().encodeToString(farFuture.getBytes(UTF_8));

        assertInvalid(Api.admin().get("/reservations?status=open"), "status", "must be held");
        assertInvalid(Api.admin().get("/reservations?productId=0"), "productId", "greater than 0");
        assertInvalid(Api.admin().get("/reservations?cursor=" + cursor), "cursor", "earlier page");
    }

    private static String reserve(String reference, Line... lines) {
        return Api.admin()
                .body(Map.of("lines", lines, "reference", reference))
                .post("/reservations")
                .path("id");
    }

    private static ValidatableResponse list(String query) {
        return Api.admin().get("/reservations?" + query).then().statusCode(200);
    }
}
