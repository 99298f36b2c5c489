package shop.catalog.stock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.nullValue;

import cacheguard.support.Endpoint;
import cacheguard.support.Sql;
import cacheguard.support.Unchecked;
import io.restassured.response.ValidatableResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import shop.catalog.stock.Shop.Line;

/** A dump and an export that the first release made: products, stock, a ledger, holds and idempotency keys. */
public final class FirstReleaseData {

    private static final Path FILES = Path.of("src/test/resources/first-release");
    private static final long VASE = 1;
    private static final long UNTRACKED = 2;
    private static final long DELETED = 4;
    private static final long PLATE = 5;
    private static final String HELD = "dea7a509-1a0e-47e9-ac2a-a6d8ae3fa869";
    private static final String HELD_PLATES = "99bde479-0c77-419a-9727-3cd30386f3f6";
    private static final String SOLD = "0e11c930-3601-435d-95d0-c0f475543dba";

    private FirstReleaseData() {}

    /** Into the first release's tables. The dump has Flyway's checksums, so an edited migration stops the start. */
    public static void restore(Sql sql) {
        sql.execute("""
                set session_replication_role = replica;
                truncate flyway_schema_history, cache_change, cache_log_state, cache_source;
                %s
                update reservation set expires_at = now() + '1h' where status = 'HELD';
                update receipt set created_at = now()""".formatted(Unchecked.get(() -> Files.readString(FILES.resolve("data.sql")))));
        // That release took a reference that is too long for an index.
        sql.execute(
                "update reservation set reference = (select string_agg(md5(n::text), '') from generate_series(1, 500) n)"
                        + " where id = ?::uuid",
                SOLD);
    }

    public static void assertOpensWhole(Endpoint api, Sql sql) {
        Shop shop = new Shop(api, sql);
        assertKeysGiveTheirAnswers(api);
        assertTheExportChangesNothing(api);
        api.anonymous()
                .get("/dictionaries/locations")
                .then()
                .body(
                        "entries.collect { it.code + '=' + it.label + '<' + it.parent }",
                        hasItems(
                                "north=The north<null",
                                "default=Head office<north",
                                "Shop in Tromsø=Our first shop<north"));

        shop.assertTotals(VASE, 7, 2);
        shop.assertTotals(UNTRACKED, 0, 1);
        shop.assertTotals(PLATE, 6, 4);
        shop.movements(VASE)
                .body("items.delta", contains(-3, 6, 4), "items.reason", contains("sale", "Delivery", "set"))
                .body("items.actor", everyItem(nullValue()));
        shop.movements(DELETED).body("items.delta", contains(-3, 3));
        api.admin().get("/reservations?productId=" + VASE).then().body("items.id", contains(HELD, SOLD));
        api.admin().get("/reservations?reference=cart-1").then().body("items.id", contains(HELD));

        shop.move(HELD_PLATES, "release").statusCode(200);
        shop.assertTotals(PLATE, 6, 0);
        sql.execute("update product set price = 8 where id = ?", VASE);
        shop.changeLines(HELD, new Line(VASE, 7)).statusCode(200).body("lines.price", contains(7.5f));
        shop.confirm(HELD, new Line(VASE, 5)).statusCode(200);
        shop.takeBack(SOLD, new Line(VASE, 4)).statusCode(409);
        shop.takeBack(SOLD, new Line(VASE, 3)).statusCode(200);
        shop.assertTotals(VASE, 5, 0);
        shop.assertTotals(UNTRACKED, 0, 0);

        // The shop still has one location, whatever Shopify calls it.
        imports(api, "SKU,Location,Available\nPLATE,My shop,9".getBytes(UTF_8)).body("updated", equalTo(1));
        shop.stock(PLATE).body("locations.location", contains("default"), "onHand", equalTo(9));
    }

    private static void assertKeysGiveTheirAnswers(Endpoint api) {
        replay(api, "held", "/reservations", """
                        {"lines": [{"productId": 1, "quantity": 2}, {"productId": 2, "quantity": 1}],
                         "ttlSeconds": 900, "reference": "cart-1"}""")
                .statusCode(201)
                .body("id", equalTo(HELD), "expiresAt", equalTo("2027-01-04T15:42:34.843889Z"))
                .body("lines.quantity", contains(2, 1), "lines.currency", contains("EUR", "JPY"))
                .body("lines[0].allocations", contains(Map.of("location", "default", "quantity", 2)));
        replay(api, "adjusted", "/stock/1/adjustments", "{\"delta\": 6, \"reason\": \"Delivery\"}")
                .statusCode(200)
                .body("onHand", equalTo(10), "reserved", equalTo(0))
                .body("locations.location", contains("default"), "locations.available", contains(10));
        replay(api, "refused", "/reservations", "{\"lines\": [{\"productId\": 1, \"quantity\": 6}]}")
                .statusCode(409)
                .body("shortLines.available", contains(5));
    }

    private static void assertTheExportChangesNothing(Endpoint api) {
        imports(api, Unchecked.get(() -> Files.readAllBytes(FILES.resolve("export.csv"))))
                .body("created", equalTo(0), "updated", equalTo(0), "unchanged", equalTo(4))
                .body("ignoredColumns", contains("id"));
    }

    private static ValidatableResponse imports(Endpoint api, byte[] file) {
        return api.admin()
                .contentType("text/csv; charset=utf-8")
                .body(file)
                .post("/products/import?stock=overwrite")
                .then()
                .statusCode(200);
    }

    private static ValidatableResponse replay(Endpoint api, String key, String path, String body) {
        return api.admin().header("Idempotency-Key", key).body(body).post(path).then();
    }
}
