package shop.catalog.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.greaterThan;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ValidatableResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class PolicyApiTest {

    @AfterEach
    void restore() {
        patch("products", "{\"l1\": null, \"l2\": null, \"nullTtl\": null, \"jitter\": null, \"maxEntrySize\": null}")
                .statusCode(200);
    }

    @Test
    void aSwitchTakesEffectBeforeTheCallIsAnswered() {
        String id = Admin.newProduct(Api.endpoint());
        Admin.read(Api.endpoint(), id);

        patch("products", "{\"l1\": false, \"l2\": false}").statusCode(200).body("l1", equalTo(false));

        assertThat(Admin.read(Api.endpoint(), id)).endsWith("fwd=miss");
        assertThat(Api.endpoint().metric("catalog_cache_defence", "domain=products", "defence=l1"))
                .isZero();
    }

    @Test
    void patchesAddUpAndNullBringsBackTheConfiguredValue() {
        patch("products", "{\"nullTtl\": \"90s\"}").body("nullTtl", equalTo("PT1M30S"));
        patch("products", "{\"jitter\": 0.25}").body("nullTtl", equalTo("PT1M30S"), "jitter", equalTo(0.25f));
        patch("products", "{\"nullTtl\": null}").body("nullTtl", equalTo("PT1M"), "jitter", equalTo(0.25f));

        Admin.get("caches/products").body("policy.jitter", equalTo(0.25f), "configured.jitter", equalTo(0.1f));
    }

    @Test
    void aSizeIsANumberOrSpeltAsInTheConfiguration() {
        patch("products", "{\"maxEntrySize\": 70000}").body("maxEntrySize", equalTo(70_000));
        patch("products", "{\"maxEntrySize\": \"2M\"}").body("maxEntrySize", equalTo(2 << 20));

        Admin.get("overview")
                .rootPath("caches.find { it.name == 'products' }.overrides.find { it.field == 'maxEntrySize' }")
                .body("value", equalTo(2 << 20), "configured", greaterThan(0));
        patch("products", "{\"filterSize\": \"2 MB\"}")
                .statusCode(400)
                .body("errors[0].field", equalTo("filterSize"))
                .body(containsString("a size such as"));
    }

    @Test
    void thePolicyThatIsReadCanBeSentBack() {
        String policy = patch("product-groups", "{}").statusCode(200).extract().asString();

        assertThat(patch("product-groups", policy).statusCode(200).extract().asString())
                .isEqualTo(policy);
        Sql.shared().execute("delete from cache_policy where domain = 'product-groups'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stock    | l2Ttl      | "1001ms"
            stock    | serveStale | true
            users    | serveStale | true
            products | l1Ttl      | "0s"
            products | l1Ttl      | "soon"
            products | l1Ttl      | ""
            products | l1Ttl      | {"a": 1}
            products | l1Ttl      | 99999999999999999999999
            products | l1Size     | 9223372036854775807
            products | l1Size     | "99999999999Y"
            products | l1Size     | "1T"
            products | l1Size     | ""
            products | l1Size     | 2048.5
            products | nullLimit  | 2000000000
            products | jitter     | 1
            products | nullLimit  | 0
            products | filter     | "no"
            products | strategy   | "short-lived"
            """)
    void refusesWhatIsOutOfBoundsAndChangesNothing(String cache, String field, String value) {
        long entries = Sql.shared().queryLong("select count(*) from audit_entry");

        patch(cache, "{\"%s\": %s}".formatted(field, value)).statusCode(400).body("errors[0].field", equalTo(field));

        assertThat(Sql.shared().queryLong("select count(*) from audit_entry")).isEqualTo(entries);
    }

    @Test
    void aStoredPolicyThatIsOutOfBoundsIsIgnored() {
        Sql.shared().execute("""
                insert into cache_policy values ('users', '{"serveStale": true}')
                on conflict (domain) do update set overrides = excluded.overrides""");
        patch("products", "{}").statusCode(200);

        Admin.get("caches/users").body("policy.serveStale", equalTo(false));
        patch("users", "{\"serveStale\": null}").statusCode(200);
    }

    @Test
    void changesAreAuditedAndPaged() {
        Api.as("grace", "operator")
                .body("{\"jitter\": 0.2}")
                .patch("/admin/caches/products/policy")
                .then()
                .statusCode(200);
        patch("products", "{\"jitter\": 0.3}").statusCode(200);

        String next = Admin.get("audit?limit=1")
                .body("items[0].details.jitter", equalTo(0.3f))
                .extract()
                .path("next");
        Admin.get("audit?limit=1&cursor=" + next)
                .body("items[0].actor", equalTo("grace"))
                .body("items[0].action", equalTo("policy"))
                .body("items[0].target", equalTo("products"));
    }

    @Test
    void onlyOperatorsMayLook() {
        Api.anonymous().get("/admin/caches").then().statusCode(401);
        Api.as("ada", "catalog-writer").get("/admin/caches").then().statusCode(403);
        Api.admin().get("/admin/caches/nothing").then().statusCode(404);
    }

    private static ValidatableResponse patch(String cache, String patch) {
        return Admin.patchPolicy(Api.endpoint(), cache, patch);
    }
}
