package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.nullValue;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class StockApiTest {

    private static final long ABSENT = 8_000_000_000_000L;

    private final Shop shop = Shop.shared();

    @Test
    void aProductNeverStockedHasZeros() {
        long product = shop.product(true);

        shop.assertTotals(product, 0, 0);
        shop.stock(product).body("tracked", equalTo(true));
        Api.admin().get("/stock/{id}/movements", product).then().statusCode(200).body("items", hasSize(0));
    }

    @Test
    void aCachedFigureGivesWayToAWrite() {
        long product = shop.stocked(10);
        eventually("a hit").untilAsserted(() -> shop.stock(product).header("Cache-Status", containsString("l2")));

        shop.adjust(product, -3).statusCode(200).body("onHand", equalTo(7));

        shop.assertTotals(product, 7, 0);
    }

    @Test
    void theStockOfADraftIsNotPublic() {
        long draft = shop.product(false);
        long first = shop.stocked(1);
        long second = shop.stocked(2);
        shop.set(draft, 5, true).statusCode(200);

        shop.stock(draft).statusCode(404);
        Api.anonymous()
                .get("/stock?ids={a},{b},{c}", second, draft, first)
                .then()
                .statusCode(200)
                .body("items.onHand", contains(2, 1))
                .body("missing", contains((int) draft));
    }

    @Test
    void aStockWriterWhoAsksReadsTheStockOfDrafts() {
        long draft = shop.product(false);
        long unstocked = shop.product(false);
        shop.set(draft, 5, true).statusCode(200);
        String one = "/stock/" + draft + "?drafts=true";
        String many = "/stock?drafts=true&ids=" + unstocked + "," + ABSENT + "," + draft;

        Api.as("clerk", "stock-writer").get(one).then().body("onHand", equalTo(5));
        Api.admin().get(many).then().body("items.onHand", contains(0, 5), "missing", contains(ABSENT));
        Api.admin().get("/stock/{id}?drafts=true", ABSENT).then().statusCode(404);
        for (String path : List.of(one, many)) {
            Api.anonymous().get(path).then().statusCode(401);
            Api.as("till", "checkout").get(path).then().statusCode(403);
        }
    }

    @Test
    void aBatchReadsEveryIdsParameterAndNeedsOne() {
        Api.anonymous()
                .get("/stock?ids={a}&ids={b}", shop.stocked(1), shop.stocked(2))
                .then()
                .body("items.onHand", contains(1, 2));
        Api.anonymous().get("/stock").then().statusCode(400).body("errors.field", contains("ids"));
    }

    @Test
    void anAdjustmentHonoursIfMatch() {
        long product = shop.stocked(5);
        String tag = shop.stock(product).extract().header("ETag");

        shop.adjust(Api.admin().header("If-Match", tag), product, 1).statusCode(200);
        shop.adjust(Api.admin().header("If-Match", tag), product, 1).statusCode(412);

        shop.assertTotals(product, 6, 0);
    }

    @Test
    void anUnknownProductHasNoStock() {
        shop.stock(ABSENT).statusCode(404);
        shop.set(ABSENT, 1, true).statusCode(404);
        shop.adjust(ABSENT, 1).statusCode(404);
        Api.admin().get("/stock/{id}/movements", ABSENT).then().statusCode(404);
    }

    @Test
    void ifMatchGuardsAgainstALostUpdate() {
        long product = shop.product(true);
        String tag = shop.stock(product).extract().header("ETag");
        Supplier<ValidatableResponse> put = () -> Api.admin()
                .header("If-Match", tag)
                .body(Map.of("onHand", 4))
                .put("/stock/{id}", product)
                .then();

        String newTag = put.get()
                .statusCode(200)
                .body("tracked", equalTo(true))
                .extract()
                .header("ETag");

        put.get().statusCode(412);
        Api.anonymous()
                .header("If-None-Match", newTag)
                .get("/stock/{id}", product)
                .then()
                .statusCode(304);
    }

    @Test
    void stockStaysWithinItsBounds() {
        long product = shop.stocked(10);
        shop.hold(product, 4);

        shop.set(product, 3, true).statusCode(409).body("detail", containsString("4 are reserved"));
        shop.adjust(product, -7).statusCode(409);
        shop.adjust(product, -11).statusCode(409);
        shop.adjust(product, 1_000_000_000_000L).statusCode(409);

        shop.assertTotals(product, 10, 4);
    }

    @Test
    void theLedgerListsEachMovementNewestFirst() {
        long product = shop.stocked(10);
        shop.adjust(product, 5).statusCode(200);
        String sale = shop.hold(product, 2);
        shop.move(sale, "confirm").statusCode(200);

        String next = Api.admin()
                .get("/stock/{id}/movements?limit=2", product)
                .then()
                .body("items.delta", contains(-2, 5))
                .body("items.onHand", contains(13, 15))
                .body("items.reason", contains("sale", "recount"))
                .body("items[0].reservationId", equalTo(sale))
                .body("items[1].reservationId", nullValue())
                .extract()
                .path("next");
        Api.admin()
                .get("/stock/{id}/movements?limit=2&cursor={next}", product, next)
                .then()
                .body("items.reason", contains("set"))
                .body("next", nullValue());
    }

    @Test
    void theLedgerSaysWhoActedAndWhy() {
        long product = shop.product(true);
        Api.as("counter", "stock-writer")
                .body(Map.of("onHand", 10, "reason", "Annual count"))
                .put("/stock/{id}", product);
        shop.adjust(Api.as("clerk", "stock-writer"), product, 1);
        String sale = shop.hold(product, 2);
        Api.as("till", "checkout").post("/reservations/{id}/confirm", sale);
        Api.as("desk", "checkout").body(Shop.order(new Shop.Line(product, 1))).post("/reservations/{id}/returns", sale);
        shop.sql().execute("update stock set on_hand = 3 where product_id = ?", product);
        Api.as("editor", "catalog-writer").delete("/products/{id}", product);

        shop.movements(product)
                .body("items.reason", contains("delete", "sql", "return", "sale", "recount", "Annual count"))
                .body("items.actor", contains("editor", null, "desk", "till", "clerk", "counter"))
                .body("items.reservationId", contains(null, null, sale, sale, null, null));
    }

    @Test
    void eachCallNeedsItsRole() {
        long product = shop.stocked(1);

        shop.adjust(Api.anonymous(), product, 1).statusCode(401);
        shop.adjust(Api.as("till", "checkout"), product, 1).statusCode(403);
        shop.adjust(Api.as("warehouse", "stock-writer"), product, 1).statusCode(200);
        Api.as("till", "checkout")
                .body(Map.of("onHand", 1))
                .put("/stock/{id}", product)
                .then()
                .statusCode(403);
        Api.anonymous().get("/stock/{id}/movements", product).then().statusCode(401);
        Api.anonymous().get("/reservations/{id}", UUID.randomUUID()).then().statusCode(401);
        Api.as("warehouse", "stock-writer")
                .body(Shop.order(new Shop.Line(product, 1)))
                .post("/reservations")
                .then()
                .statusCode(403);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            PUT  | /stock/1                | {}                                                        | onHand
            PUT  | /stock/1                | {"onHand": -1}                                            | onHand
            PUT  | /stock/1                | {"onHand": 1.5}                                           | onHand
            PUT  | /stock/1                | {"onHand": 1000000000001}                                 | onHand
            PUT  | /stock/1                | {"onHand": 1, "reason": " "}                              | reason
            PUT  | /stock/01               | {"onHand": 1}                                             | productId
            POST | /stock/1/adjustments    | {"delta": 0, "reason": "x"}                               | delta
            POST | /stock/1/adjustments    | {"delta": 9223372036854775807, "reason": "x"}             | delta
            POST | /stock/1/adjustments    | {"delta": 1, "reason": " "}                               | reason
            POST | /reservations           | {"lines": []}                                             | lines
            POST | /reservations           | {"lines": [null]}                                         | lines
            POST | /reservations           | {"lines": [{"quantity": 1}]}                              | productId
            POST | /reservations           | {"lines": [{"productId": 1, "quantity": 0}]}              | quantity
            POST | /reservations           | {"lines": [{"productId": 1, "quantity": 1}], "ttlSeconds": 0} | ttlSeconds
            """)
    void badInputNamesTheField(String method, String path, String body, String field) {
        Api.admin().body(body).request(method, path).then().statusCode(400).body("detail", containsString(field));
    }
}
