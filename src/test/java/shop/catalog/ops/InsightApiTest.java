package shop.catalog.ops;

import static cacheguard.support.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.notNullValue;
import static org.hamcrest.Matchers.nullValue;

import cacheguard.support.Api;
import cacheguard.support.Endpoint;
import cacheguard.support.Problems;
import cacheguard.support.SharedServers;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class InsightApiTest {

    private static final String ADDRESS = "127.0.0.1";

    private final Endpoint api = Api.endpoint();

    @Test
    void countsTheResponsesOfTheFrontFilter() {
        String id = Admin.newProduct(api);
        Admin.read(api, id);
        double before = api.metric("catalog_http_responses_total", "kind=read", "status=200");

        assertThat(Admin.read(api, id)).endsWith("detail=l1");

        eventually("the count")
                .until(() -> api.metric("catalog_http_responses_total", "kind=read", "status=200") > before);
        assertThat(api.metric("catalog_http_duration_seconds_bucket", "kind=read", "le=10.0"))
                .isPositive();
    }

    @Test
    void aHotKeyIsRankedAsTextAndIsNoLabel() {
        String user = "hot\"}" + UUID.randomUUID();
        Api.admin()
                .body("{\"displayName\": \"Hot\"}")
                .put("/users/{id}", user)
                .then()
                .statusCode(201);

        eventually("the ranking").untilAsserted(() -> {
            Api.admin().get("/users/{id}", user).then().statusCode(200);
            Admin.get("caches/users/hot-keys").body("items.key", hasItem(user));
        });

        assertThat(api.management().get("/q/metrics").asString()).doesNotContain(user.substring(5));
    }

    @Test
    void aKeyShowsItsCopiesAndStampsAndNotItsValue() {
        String user = "inspected-" + UUID.randomUUID();
        String key = "caches/users/keys/" + user;
        Api.admin()
                .body("{\"displayName\": \"Secret\"}")
                .put("/users/" + user)
                .then()
                .statusCode(201);

        eventually("both copies").untilAsserted(() -> {
            Api.admin().get("/users/" + user).then().statusCode(200);
            Admin.get(key)
                    .body("l1.current", equalTo(true), "l2.current", equalTo(true), "l2.found", equalTo(true))
                    .body("filter", equalTo("may-exist"), "redis", equalTo("up"), "nullMarker", nullValue())
                    .body(not(containsString("Secret")));
        });

        Api.admin().delete("/users/" + user).then().statusCode(204);
        eventually("the outdated copy").untilAsserted(() -> {
            JsonPath outdated = Admin.get(key).extract().jsonPath();
            assertThat(outdated.getBoolean("l2.current")).isFalse();
            assertThat(outdated.getLong("l2.stamp")).isLessThan(outdated.getLong("lastChange"));
        });
        eventually("the null marker").untilAsserted(() -> {
            Api.admin().get("/users/" + user).then().statusCode(404);
            Admin.get(key).body("nullMarker.current", equalTo(true), "nullMarker.found", equalTo(false));
        });
    }

    @Test
    void aKeyThatWasNeverReadHasNoCopy() {
        eventually("the filter")
                .untilAsserted(() -> Admin.get("caches/products/keys/" + new Random().nextLong(1L << 50, 1L << 51))
                        .body("filter", equalTo("absent"), "l1", nullValue(), "l2", nullValue()));
        Admin.get("caches/stock/keys/9000000000003").body("filter", equalTo("none"), "lastChange", nullValue());
    }

    @Test
    void findsAndRemovesABigKey() {
        String name = "catalog:" + Sql.shared().epoch() + ":copy:{" + api.redisName("products") + ":9000000000001}";
        SharedServers.redis().command("SETRANGE", name, "600000", "x");
        String small = Admin.newProduct(api);
        Admin.read(api, small);

        Admin.get("caches/products/big-keys")
                .body("items[0].key", equalTo("9000000000001"), "items[0].oversized", equalTo(true));
        // The checklist scans for only a second, which on a busy machine may end before this key.
        eventually("the check").until(() -> status("no-big-keys", "products").equals("fail"));
        Api.admin()
                .delete("/admin/caches/products/big-keys")
                .then()
                .body("items.key", equalTo(List.of("9000000000001")));

        assertThat(SharedServers.redis().command("EXISTS", name).strip()).isEqualTo("0");
        assertThat(status("no-big-keys", "products")).isEqualTo("pass");
    }

    @Test
    void theChecklistFindsWhatADefaultRedisLacks() {
        JsonPath checklist =
                Admin.get("checklist").body("ready", equalTo(false)).extract().jsonPath();

        assertThat(checklist.getList("checks.findAll { it.status == 'fail' }.name", String.class))
                .contains("redis-memory", "redis-eviction-policy", "redis-replicas", "redis-dangerous-commands-denied")
                .doesNotContain("guard-within-pool", "database-reachable", "jitter-on");
    }

    @Test
    void seesAnAttackThatTheFilterAbsorbs() {
        String absent =
                LongStream.rangeClosed(1, 200).mapToObj(n -> "800000000" + n).collect(joining(","));

        eventually("the finding").untilAsserted(() -> {
            api.anonymous().get("/products?ids=" + absent).then().statusCode(200);
            Admin.get("diagnosis")
                    .body(
                            "findings.find { it.verdict == 'penetration' && it.cache == 'products' }?.absorbed",
                            equalTo(true));
        });
    }

    @Test
    void anAddressThatReadsAbsentKeysIsListedAndCanBeBlocked() {
        String id = Admin.newProduct(api);
        Admin.read(api, id);
        eventually("the listing").untilAsserted(() -> {
            api.anonymous().get("/products/9000000000002").then().statusCode(404);
            Admin.get("clients").body("items.client", hasItem(ADDRESS));
        });

        Api.admin()
                .body("{\"seconds\": 60}")
                .put("/admin/clients/{client}/block", ADDRESS)
                .then()
                .statusCode(204);
        try {
            api.anonymous().get("/products/" + id).then().statusCode(429).header("Retry-After", notNullValue());
            Admin.get("clients").body("items.findAll { it.blockedUntil }.client", hasItem(ADDRESS));
        } finally {
            Api.admin().delete("/admin/clients/{client}/block", ADDRESS).then().statusCode(204);
        }
        Admin.read(api, id);
    }

    @Test
    void aBlockedRangeHoldsWithATokenTooAndIsLiftedInAnySpelling() {
        String path = "/products/" + Admin.newProduct(api);

        Api.admin().put("/admin/clients/{client}/block", "127.0.0.0/8").then().statusCode(204);
        try {
            api.anonymous().get(path).then().statusCode(429);
            Api.as("ada").get(path).then().statusCode(429);
            Api.as("ada").get("/admin/.." + path).then().statusCode(429);
            Admin.get("clients").body("items.findAll { it.blockedUntil }.client", hasItem("127.0.0.0/8"));
        } finally {
            Api.admin()
                    .delete("/admin/clients/{client}/block", "::ffff:127.0.0.1/104")
                    .then()
                    .statusCode(204);
        }
        api.anonymous().get(path).then().statusCode(200);
    }

    @Test
    void aMistypedAddressIsRefused() {
        Problems.assertInvalid(
                Api.admin().put("/admin/clients/127.0.0.256/block"),
                "client",
                "must be an address or a CIDR range that a client can have; put subject: before a token's subject that"
                        + " looks like one");
    }

    @Test
    void aBlockedSubjectCannotReachTheDatabase() {
        String subject = "scraper-" + UUID.randomUUID();
        Api.admin().put("/admin/clients/{client}/block", subject).then().statusCode(204);
        Api.admin()
                .body("{\"displayName\": \"Scraper\"}")
                .put("/users/" + subject)
                .then()
                .statusCode(201);

        Api.as(subject).get("/users/" + subject).then().statusCode(429);
        Api.admin().get("/users/" + subject).then().statusCode(200);
        Api.admin()
                .body("{\"seconds\": 0}")
                .put("/admin/clients/x/block")
                .then()
                .statusCode(400);
    }

    private static String status(String check, String cache) {
        return Admin.get("checklist")
                .extract()
                .path("checks.find { it.name == '%s' && it.cache == '%s' }.status", check, cache);
    }
}
