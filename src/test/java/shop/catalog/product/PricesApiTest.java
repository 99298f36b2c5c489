package shop.catalog.product;

import static cacheguard.support.Problems.assertInvalid;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;
import static shop.catalog.product.Products.body;
import static shop.catalog.product.Products.create;
import static shop.catalog.product.Products.patch;
import static shop.catalog.product.Products.unique;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.restassured.response.ValidatableResponse;
import java.util.Currency;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writing sales and prices in other currencies. */
@QuarkusTest
class PricesApiTest {

    private static final Map<String, Object> SALE =
            Map.of("price", 7, "startsAt", "2020-03-01T01:00:00.123456789+01:00");
    private static final Map<String, Object> PRICES = Map.of(
            "JPY", Map.of("price", 1500),
            "GBP", Map.of("price", 9, "compareAtPrice", 12, "sale", Map.of("price", 6.5)));

    @Test
    void aProductWithOnePriceCostsThat() {
        assertThat(read(create()).asString()).contains("\"currentPrice\":10.00,\"sale\":null,\"prices\":{},");
    }

    @Test
    void pricesReadBackInTheirCurrencysDecimalsAndCanBeSentBack() {
        long id = create("sale", SALE, "prices", PRICES);
        String read = read(id).asString();

        assertThat(read).contains("""
                "price":10.00,"currency":"EUR","compareAtPrice":null,"currentPrice":7.00,\
                "sale":{"price":7.00,"startsAt":"2020-03-01T00:00:00.123456Z","endsAt":null},"prices":{\
                "GBP":{"price":9.00,"compareAtPrice":12.00,"sale":{"price":6.50,"startsAt":null,"endsAt":null},\
                "currentPrice":6.50},"JPY":{"price":1500,"compareAtPrice":null,"sale":null,"currentPrice":1500}}""");
        put(id, read).statusCode(200).body(equalTo(read));
    }

    @Test
    void putKeepsWhatItLeavesOutAndNullRemovesIt() {
        long id = create("sale", SALE, "prices", PRICES);

        put(id, body("price", 5)).body("price", equalTo(5f), "currentPrice", equalTo(7f), "prices.size()", equalTo(2));
        put(id, body("prices", Map.of("USD", Map.of("price", 3))))
                .body("sale.price", equalTo(7f), "prices.keySet()", contains("USD"));
        put(id, body("sale", null)).body("sale", nullValue(), "prices.size()", equalTo(1));
        put(id, body("prices", null)).body("prices.size()", equalTo(0), "version", equalTo(5));
    }

    @Test
    void whatPutKeepsMustSuitANewCurrency() {
        long id = create("sale", Map.of("price", 7.5), "prices", Map.of("GBP", Map.of("price", 9)));

        assertInvalid(put(id, body("currency", "GBP")).extract().response(), "prices.GBP", "own currency");
        assertInvalid(put(id, body("currency", "JPY")).extract().response(), "sale.price", "0 decimals");
    }

    @Test
    void aNewCurrencyCannotTakeOverTheSalesPrice() {
        String sku = unique();
        long id = create("sku", sku, "sale", SALE);
        String inWon = "{\"sku\": \"%s\", \"name\": \"Mug\", \"price\": 15000, \"currency\": \"KRW\"}".formatted(sku);

        assertInvalid(put(id, inWon).extract().response(), "sale", "is in EUR");
        assertInvalid(patch(id, inWon).extract().response(), "sale", "is in EUR");
        Api.admin()
                .body("{\"items\": [" + inWon + "]}")
                .post("/products/bulk")
                .then()
                .body("items.status", contains(400));
        read(id).then().body("currency", equalTo("EUR"));

        patch(id, "{\"currency\": \"CHF\", \"sale\": {\"price\": 7}}").statusCode(200);
        patch(id, "{\"currency\": \"USD\", \"sale\": null}").statusCode(200);
    }

    @Test
    void aPatchChangesOneCurrencyOrOneDate() {
        long id = create("sale", SALE, "prices", PRICES);

        patch(id, """
                {"sale": {"endsAt": "2021-01-01T00:00:00Z"}, "prices": {"JPY": null, "GBP": {"price": 8}}}""")
                .statusCode(200)
                .body("sale.price", equalTo(7f), "currentPrice", equalTo(10f), "prices.keySet()", contains("GBP"))
                .body("prices.GBP.price", equalTo(8f), "prices.GBP.currentPrice", equalTo(6.5f));
    }

    @Test
    void bulkItemsWriteBothAndARepeatChangesNothing() {
        String sku = unique();
        String other = unique();
        long id = create("sku", sku, "prices", PRICES);
        String items = """
                {"items": [
                  {"sku": "%s", "sale": {"price": 4, "endsAt": "9999-12-31T23:59:59.5Z"}, "prices": {"JPY": null, "GBP": {"price": 8}}},
                  {"sku": "%s", "name": "Cap", "price": 5, "currency": "EUR", "sale": {"price": 3, "startsAt": "1970-01-01T00:00:00Z"},
                   "prices": {"USD": {"price": 6, "sale": {"price": 2, "startsAt": "2020-01-01T00:00:00Z"}}}},
                  {"sku": "%1$s", "prices": {"EUR": {"price": 1}}}]}""".formatted(sku, other);

        Api.admin().body(items).post("/products/bulk").then().body("items.status", contains(200, 201, 400));
        Api.admin().body(items).post("/products/bulk").then().body("items.status", contains(200, 200, 400));

        read(id).then()
                .body("currentPrice", equalTo(4f), "sale.endsAt", equalTo("9999-12-31T23:59:59.500Z"))
                .body("prices.keySet()", contains("GBP"), "prices.GBP.sale.price", equalTo(6.5f))
                .body("version", equalTo(2));
        read(Sql.shared().queryLong("select id from product where sku = ?", other))
                .then()
                .body("currentPrice", equalTo(3f), "prices.USD.currentPrice", equalTo(2f), "version", equalTo(1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "sale": {}                                                   | sale.price                | must not be null
            "sale": {"price": 1.005}                                     | sale.price                | 2 decimals
            "sale": {"price": 1, "until": null}                          | sale.until                | not a known field
            "sale": {"price": 1, "startsAt": "2027-03-01"}               | sale.startsAt             | with its offset
            "sale": {"price": 1, "startsAt": "2027-03-01T00:00:00"}      | sale.startsAt             | with its offset
            "sale": {"price": 1, "startsAt": ""}                         | sale.startsAt             | with its offset
            "sale": {"price": 1, "endsAt": 1800000000}                   | sale.endsAt               | with its offset
            "sale": {"price": 1, "endsAt": "9999-12-31T23:00:00-01:00"}  | sale.endsAt               | 1970 to 9999
            "sale": {"price": 1, "startsAt": "2027-03-01T00:00:00Z", "endsAt": "2027-03-01T00:00:00Z"} | sale.endsAt | after startsAt
            "prices": {"EUR": {"price": 1}}                              | prices.EUR                | own currency
            "prices": {"gbp": {"price": 1}}                              | prices.gbp                | ISO 4217
            "prices": {"${1+1}": {"price": 1}}                           | prices.${1+1}             | ISO 4217
            "prices": {"GBP": 59}                                        | prices.GBP                | an object
            "prices": {"GBP": {}}                                        | prices.GBP.price          | must not be null
            "prices": {"GBP": {"price": 1, "compareAtPrice": -1}}        | prices.GBP.compareAtPrice | negative
            "prices": {"JPY": {"price": 1, "sale": {"price": 0.5}}}      | prices.JPY.sale.price     | 0 decimals
            """)
    void aBadPriceIsRefusedByName(String member, String field, String cause) {
        String product = "{\"sku\": \"x\", \"name\": \"Mug\", \"price\": 1, \"currency\": \"EUR\", " + member + "}";

        assertInvalid(Api.admin().body(product).post("/products"), field, cause);
    }

    @Test
    void theApiAndTheTableAllowTheSameNumberOfCurrencies() {
        long id = create("prices", currencies(ProductRequest.MAX_CURRENCIES));

        assertInvalid(put(id, body("prices", currencies(51))).extract().response(), "prices", "50");
        assertThatThrownBy(() -> update(id, "prices = prices || '{\"ZZZ\": {\"price\": 1}}'"))
                .hasStackTraceContaining("product_prices_valid");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sale_price = 1.005",
                "sale_price = 'NaN'",
                "sale_ends_at = now()",
                "sale_price = 1, sale_starts_at = now(), sale_ends_at = now()",
                "sale_price = 1, sale_ends_at = 'infinity'",
                "prices = '[]'",
                "prices = '{\"GBP\": 1}'",
                "prices = '{\"GBP\": {\"price\": \"1\"}}'",
                "prices = '{\"GBP\": {\"price\": 1, \"currentPrice\": 1}}'",
                "prices = '{\"GBP\": {\"price\": 1, \"sale\": {\"price\": 1, \"endsAt\": \"2027-03-01\"}}}'",
                "prices = jsonb_build_object('EUR', price_entry(1))",
                "prices = jsonb_build_object('JPY', price_entry(1, 1.5))",
                "prices = jsonb_build_object('GBP', price_entry(1, sale_ends_at => now()))"
            })
    void theTableRefusesWhatTheApiCouldNotShow(String assignment) {
        long id = create();

        assertThatThrownBy(() -> update(id, assignment)).hasStackTraceContaining("violates check constraint");
    }

    @Test
    void sqlStoresAPriceAsTheApiDoes() {
        long id = create(
                "prices",
                Map.of("GBP", Map.of("price", 9, "sale", Map.of("price", 6, "endsAt", "2031-01-01T00:00:00.25Z"))));

        update(id, "prices = jsonb_build_object('GBP', price_entry(9, null, 6, null, '2031-01-01 01:00:00.25+01'))");

        Api.admin().get("/products/{id}?drafts=true", id).then().body(containsString("\"version\":1,"));
    }

    @ParameterizedTest
    @CsvSource({",, 7", "-1 h,, 7", ", 1 h, 7", "-1 h, 1 h, 7", "1 h,, 10", ", -1 h, 10", "1 h, 2 h, 10"})
    void sqlAndTheApiAgreeOnTheCurrentPrice(String start, String end, int expected) {
        long id = create();

        String inSql = Sql.shared().queryString("""
                update product p set sale_price = 7, sale_starts_at = starts, sale_ends_at = ends,
                    prices = jsonb_build_object('GBP', price_entry(10, null, 7, starts, ends))
                from (select now() + ?::interval as starts, now() + ?::interval as ends) sale where id = ?
                returning concat_ws(' ', current_price(p)::int, current_price(p, 'EUR')::int, current_price(p, 'GBP'),
                                    current_price(p, 'USD'))""", start, end, id);

        assertThat(inSql).isEqualTo("%1$d %1$d %1$d".formatted(expected));
        Api.admin()
                .get("/products/{id}?drafts=true", id)
                .then()
                .body("currentPrice", equalTo((float) expected), "prices.GBP.currentPrice", equalTo((float) expected));
    }

    private static Map<String, Object> currencies(int count) {
        return Currency.getAvailableCurrencies().stream()
                .map(Currency::getCurrencyCode)
                .filter(code -> Money.isCurrency(code) && !code.equals("EUR"))
                .sorted()
                .limit(count)
                .collect(toMap(code -> code, code -> Map.of("price", 1)));
    }

    private static void update(long id, String assignment) {
        Sql.shared().execute("update product set " + assignment + " where id = ?", id);
    }

    private static ValidatableResponse put(long id, Object body) {
        return Api.admin().body(body).put("/products/{id}", id).then();
    }

    private static Response read(long id) {
        return Api.anonymous().get("/products/{id}", id);
    }
}
