package shop.catalog.ops;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;

import cacheguard.support.Api;
import cacheguard.support.Endpoint;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class CacheControlApiTest {

    private final Endpoint api = Api.endpoint();

    @Test
    void listsEveryCacheWithItsState() {
        Admin.read(api, Admin.newProduct(api));

        Admin.get("caches").body("items.name", hasItems("products", "users", "stock", "dictionaries"));
        Admin.get("caches/products")
                .body("strategy", equalTo("stamped"))
                .body("answers.database", greaterThan(0))
                .body("contents.l1Entries", greaterThan(0));
    }

    @ParameterizedTest
    @CsvSource({"POST, products/flush", "DELETE, products/keys/%s"})
    void dropsACopyThatMissedAChange(String method, String path) {
        String id = cachedProductRenamedUnseen();

        Api.admin()
                .request(method, "/admin/caches/" + path.formatted(id))
                .then()
                .statusCode(204);

        assertThat(name(id)).isEqualTo("Renamed");
    }

    @Test
    void reconciliationCountsAndRepairsAMismatch() {
        double before = api.metric("catalog_cache_mismatches_total", "domain=products");
        String id = cachedProductRenamedUnseen();

        withKeys("products/reconcile", id).statusCode(200);

        // The steady reconciliation may have come first.
        eventually("the repair").until(() -> name(id).equals("Renamed"));
        assertThat(api.metric("catalog_cache_mismatches_total", "domain=products"))
                .isGreaterThan(before);
        Admin.get("diagnosis").body("findings.findAll { it.verdict == 'mismatch' }.cache", hasItem("products"));
        withKeys("products/reconcile", id).body("checked", equalTo(1), "repaired", empty());
        // The keys that were read join the sample once a second.
        eventually("a sample")
                .untilAsserted(
                        () -> Admin.post("products/reconcile").statusCode(200).body("checked", greaterThan(0)));
    }

    @ParameterizedTest
    @CsvSource({
        "POST, caches/users/preload, 200",
        "POST, caches/users/reconcile, 200",
        "PUT, clients/192.0.2.1/block, 204"
    })
    void anOptionalBodyNeedsNoContentType(String method, String path, int status) {
        assertThat(Admin.bare(method, path)).isEqualTo(status);
    }

    @Test
    void flushesStockToo() {
        String id = Admin.newProduct(api);
        api.anonymous().get("/stock/" + id).then().body("onHand", equalTo(0));
        Sql.shared().execute("insert into stock (product_id, on_hand) values (?, 7)", Long.valueOf(id));

        Admin.post("stock/flush").statusCode(204);

        api.anonymous().get("/stock/" + id).then().body("onHand", equalTo(7));
        Admin.post("stock/preload").statusCode(409);
    }

    @Test
    void preloadsTheKeysGiven() {
        String id = Admin.newProduct(api);

        withKeys("products/preload", id, "9000000000000").statusCode(200).body("loaded", equalTo(1));

        assertThat(Admin.read(api, id)).endsWith("detail=l1");
    }

    @Test
    void viewsAreWrittenBehindAndDecideWhatIsPreloaded() {
        Admin.newProduct(api);
        String id = Admin.newProduct(api);
        Admin.read(api, id);
        eventually("the view count").until(() -> {
            Admin.read(api, id);
            return Sql.shared()
                            .execute(
                                    "update cache_view set popularity = cache_today() + 60 where domain = 'products' and key = ?",
                                    id)
                    == 1;
        });
        Admin.patchPolicy(api, "products", "{\"preload\": 1}").statusCode(200);
        try {
            Api.admin().delete("/admin/caches/products/keys/" + id).then().statusCode(204);

            Admin.post("products/preload").statusCode(200).body("loaded", equalTo(1));

            assertThat(Admin.read(api, id)).endsWith("detail=l1");
            assertThat(Sql.shared().queryLong("select count(*) from cache_view where domain = 'users'"))
                    .isZero();
        } finally {
            Admin.patchPolicy(api, "products", "{\"preload\": null}").statusCode(200);
        }
    }

    @Test
    void aKeyOfTheWrongFormatIsRefusedOrFindsNothing() {
        Api.admin()
                .put("/admin/caches/products/pins/{key}", "x".repeat(256))
                .then()
                .statusCode(400)
                .body("errors[0].field", equalTo("key"));
        withKeys("products/preload", "1", "line\nbreak").statusCode(400).body("errors[0].field", equalTo("keys"));

        withKeys("products/preload", Admin.newProduct(api), "lamp")
                .statusCode(200)
                .body("loaded", equalTo(1));
    }

    @Test
    void rebuildingAFilterForgetsDeletedKeys() {
        String user = "gone-" + UUID.randomUUID();
        Sql.shared().execute("insert into user_profile (id, display_name) values (?, 'Gone')", user);
        eventually("the user").until(() -> Api.admin().get("/users/" + user).statusCode() == 200);
        Api.admin().delete("/users/" + user).then().statusCode(204);

        Admin.post("users/filter/rebuild").statusCode(202);

        eventually("the new filter")
                .until(() ->
                        Api.admin().get("/users/" + user).header("Cache-Status").endsWith("detail=filter"));
    }

    /** Takes the change out of the log, as if the loader read a table that is not tracked. */
    private String cachedProductRenamedUnseen() {
        String id = Admin.newProduct(api);
        assertThat(name(id)).isEqualTo("Lamp");
        Sql.shared().execute("""
                do $$ begin
                    update product set name = 'Renamed' where id = %1$s;
                    delete from cache_pending_change where key = '%1$s';
                end $$""".formatted(id));
        return id;
    }

    private String name(String id) {
        return api.anonymous().get("/products/" + id).path("name");
    }

    private static ValidatableResponse withKeys(String path, String... keys) {
        return Api.admin()
                .body(Map.of("keys", keys))
                .post("/admin/caches/" + path)
                .then();
    }
}
