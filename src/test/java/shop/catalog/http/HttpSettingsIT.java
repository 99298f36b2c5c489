package shop.catalog.http;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.notNullValue;
import static org.hamcrest.Matchers.nullValue;

import cacheguard.support.Database;
import cacheguard.support.Endpoint;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.Roles;

/** Two instances on one database: one behind a proxy, with a tight client limit, and one with no front filter, page or JWT key. */
class HttpSettingsIT {

    private static final Map<String, String> NO_PRODUCT_FILTER =
            Map.of("catalog.caches.products.filter", "false", "catalog.caches.products.shared-filter", "false");

    private static PostgresServer postgres;
    private static RedisServer redis;
    private static ServiceProcess proxied;
    private static ServiceProcess bare;

    @BeforeAll
    static void start() {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        Database database = postgres.createDatabase();
        proxied = new ServiceProcess(database, redis.uri())
                .with(NO_PRODUCT_FILTER)
                .with("catalog.client-limit.empty-reads", "1")
                .with("catalog.client-limit.window", "1h")
                .with("catalog.http.trusted-proxies", "127.0.0.0/8")
                .with("catalog.http.exempt-addresses", "127.0.0.1")
                .with("catalog.http.exempt-subjects", "storefront")
                .launch();
        bare = new ServiceProcess(database, redis.uri())
                .with(NO_PRODUCT_FILTER)
                .with("catalog.http.front-filter", "false")
                .with("catalog.http.page", "false")
                .with("mp.jwt.verify.publickey", "NONE")
                .launch();
        proxied.awaitReady();
        bare.awaitReady();
        // With no Bloom filter, the first read of each draft reaches the database and finds nothing.
        database.sql()
                .execute(
                        "insert into product (id, sku, name, price, currency, published) select n, n, n, 1, 'EUR', false from generate_series(101, 110) n");
        proxied.api()
                .admin()
                .body(Map.of("label", "Größe"))
                .put("/dictionaries/sizes/entries/s")
                .then()
                .statusCode(201);
        database.sql()
                .execute(
                        "insert into dictionary_entry (dictionary, code, label) select 'large', n, n from generate_series(1, 100) n");
    }

    @AfterAll
    static void stop() {
        proxied.close();
        bare.close();
        redis.close();
        postgres.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/dictionaries/sizes",
                "/dictionaries/large",
                "/dictionaries/absent",
                "/dictionaries/-",
                "/products/7",
                "/products/07"
            })
    void theFrontFilterChangesNoAnswer(String path) {
        List<Map<String, String>> variants = List.of(
                Map.of(),
                Map.of(
                        "If-None-Match",
                        proxied.api().anonymous().get("/dictionaries/sizes").header("ETag")),
                Map.of("If-None-Match", "\"other\""),
                Map.of("If-None-Match", "*"),
                Map.of("Authorization", "Bearer nonsense"),
                Map.of("Accept", "text/html"));
        for (Map<String, String> headers : variants) {
            eventually("both to answer from memory").untilAsserted(() -> {
                Response filtered = proxied.api().anonymous().headers(headers).get(path);
                assertThat(filtered.header("Cache-Status")).isNotEqualTo("catalog; fwd=miss");
                assertThat(describe(filtered))
                        .isEqualTo(
                                describe(bare.api().anonymous().headers(headers).get(path)));
            });
        }
    }

    @Test
    void withoutAKeyOnlyTheAdminTokenIsAccepted() {
        assertProblem(bare.api().as("someone", Roles.USER_ADMIN).get("/users/someone"), 401);
        assertProblem(bare.api().admin().get("/users/someone"), 404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/", "/page/main.js"})
    void thePageCanBeTurnedOff(String path) {
        proxied.api().anonymous().basePath("").get(path).then().statusCode(200);
        assertProblem(bare.api().anonymous().basePath("").get(path), 404);
    }

    @Test
    void noOriginIsAllowedByDefault() {
        proxied.api()
                .anonymous()
                .header("Origin", "https://shop.example")
                .get("/dictionaries/sizes")
                .then()
                .header("Access-Control-Allow-Origin", nullValue());
    }

    @Test
    void theLimitCountsEachForwardedAddressAndEachSubject() {
        Endpoint api = proxied.api();
        readDraft(api.anonymous(), "203.0.113.1", 101).then().statusCode(404);

        assertProblem(readDraft(api.anonymous(), "127.0.0.1, 203.0.113.1", 102), 429)
                .header("Retry-After", notNullValue());
        assertProblem(readDraft(api.bearer("nonsense"), "203.0.113.1", 102), 429);
        readDraft(api.anonymous(), "203.0.113.2", 103).then().statusCode(404);
        readDraft(api.as("shopper"), "203.0.113.1", 104).then().statusCode(404);
        assertProblem(readDraft(api.as("shopper"), "203.0.113.3", 105), 429);
        readDraft(api.as("storefront"), "203.0.113.1", 106).then().statusCode(404);
        readDraft(api.as("storefront"), "203.0.113.1", 107).then().statusCode(404);
    }

    private static Response readDraft(RequestSpecification caller, String forwardedFor, long id) {
        return caller.header("X-Forwarded-For", forwardedFor).get("/products/" + id);
    }

    private static List<Object> describe(Response response) {
        List<String> headers = response.headers().asList().stream()
                .map(header -> header.getName().toLowerCase(Locale.ROOT) + ": " + header.getValue())
                .sorted()
                .toList();
        return List.of(response.statusCode(), headers, response.asString());
    }
}
