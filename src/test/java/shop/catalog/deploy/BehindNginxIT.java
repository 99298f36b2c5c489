package shop.catalog.deploy;

import static cacheguard.support.Eventually.eventually;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;

import cacheguard.support.Call;
import cacheguard.support.Credentials;
import cacheguard.support.Database;
import cacheguard.support.Endpoint;
import cacheguard.support.Loops;
import cacheguard.support.Ports;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Sql;
import io.restassured.response.ValidatableResponse;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Two instances behind nginx, as in compose.yaml: started together, restarted in turn, and stopped. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class BehindNginxIT {

    // A starting JVM on a busy machine is slow, and that is not what is tested here.
    private static final Map<String, String> PATIENT = Map.of(
            "catalog.origin.write.timeout", "60s",
            "catalog.origin.critical.timeout", "60s",
            "quarkus.datasource.jdbc.acquisition-timeout", "60s",
            "quarkus.shutdown.timeout", "60s");

    private static PostgresServer postgres;
    private static RedisServer redis;
    private static Sql sql;
    private static ServiceProcess first;
    private static ServiceProcess second;
    private static Nginx nginx;

    @BeforeAll
    static void startBothOnAnEmptyDatabase() throws SQLException {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        Database database = postgres.createDatabase();
        sql = database.sql();
        // An uncommitted table of the same name holds one instance in its first migration until the other has come.
        try (Connection barrier = sql.begin("create table cache_change ()")) {
            first = new ServiceProcess(database, redis.uri()).with(PATIENT).launch();
            second = new ServiceProcess(database, redis.uri()).with(PATIENT).launch();
            eventually("both have found the database unmigrated")
                    .until(() ->
                            Stream.of(first, second).allMatch(one -> one.log().contains("Successfully validated")));
        }
        nginx = new Nginx(first.awaitReady(), second.awaitReady(), "edge-cache-off.conf");
    }

    @AfterAll
    static void stop() {
        first.close();
        second.close();
        redis.close();
        postgres.close();
        nginx.close();
    }

    @Test
    void eachMigrationRanOnce() {
        assertThat(sql.queryStrings("select split_part(script, '/', -1) from flyway_schema_history where success"))
                .containsExactlyInAnyOrder(new File("db-migrations").list());
    }

    @Test
    void aRollingRestartUnderLoadFailsNoRequestAndRepeatsNoWrite() {
        Endpoint api = nginx.api();
        long id = create(api, true);
        AtomicInteger delivered = new AtomicInteger();
        try (Loops load = new Loops()) {
            load.repeat(() -> api.anonymous().get("/products/" + id).then().statusCode(200));
            load.repeat(() -> create(api, true));
            load.repeat(() -> {
                api.admin()
                        .body(Map.of("delta", 1, "reason", "Delivery"))
                        .post("/stock/" + id + "/adjustments")
                        .then()
                        .statusCode(200)
                        .body("onHand", equalTo(delivered.incrementAndGet()));
            });
            for (ServiceProcess instance : List.of(first, second)) {
                awaitWrites(instance, load);
                instance.stop();
                instance.start();
                awaitWrites(instance, load);
            }
        }
        assertThat(delivered).hasPositiveValue();
    }

    @Test
    void byDefaultEveryReadSeesTheLastWrite() {
        long id = create(nginx.api(), true);
        for (String name : List.of("One", "Two", "Three")) {
            rename(nginx.api(), id, name, "*").statusCode(200);
            read(nginx.api(), id).body("name", equalTo(name)).header("X-Edge-Cache", nullValue());
        }
    }

    @Test
    void theEdgeCacheHoldsPublicAnswersOnly() {
        try (Nginx caching = new Nginx(first, second, "edge-cache-on.conf")) {
            Endpoint api = caching.api();
            long id = create(api, true);
            eventually("a hit").untilAsserted(() -> read(api, id).header("X-Edge-Cache", "HIT"));
            rename(api, id, "Refused", "\"outdated\"").statusCode(412);
            rename(api, id, "Renamed", "*").statusCode(200);
            api.admin()
                    .get("/products/" + id)
                    .then()
                    .header("X-Edge-Cache", "BYPASS")
                    .body("name", equalTo("Renamed"));
            eventually("its expiry").untilAsserted(() -> read(api, id).body("name", equalTo("Renamed")));

            String draft = "/products/" + create(api, false) + "?drafts=true";
            for (String path : List.of(draft, "/admin/caches")) {
                api.admin().get(path).then().statusCode(200);
                api.anonymous().get(path).then().statusCode(401);
            }
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void aStoppingInstanceTurnsUnreadyFinishesItsRequestAndGivesBackItsLease() throws IOException {
        String body = "{\"label\": \"Last\"}";
        second.stop();
        try (Socket client = new Socket(Ports.HOST, first.api().httpPort())) {
            BufferedReader answer = new BufferedReader(new InputStreamReader(client.getInputStream(), US_ASCII));
            client.getOutputStream()
                    .write("""
                    PUT /api/v1/dictionaries/words/entries/last HTTP/1.1\r
                    Host: localhost\r
                    Authorization: Bearer %s\r
                    Content-Type: application/json\r
                    Content-Length: %d\r
                    Expect: 100-continue\r
                    \r
                    """.formatted(Credentials.ADMIN_TOKEN, body.length()).getBytes(US_ASCII));
            assertThat(answer.readLine()).contains("100");

            CompletableFuture<Void> stopped = CompletableFuture.runAsync(first::stop);
            eventually("unready")
                    .until(() -> first.api().management().get("/q/health/ready").statusCode() == 503);
            eventually("new requests are dropped")
                    .until(() -> Call.get("/dictionaries").sendTo(first).status() == 0);
            client.getOutputStream().write(body.getBytes(US_ASCII));

            assertThat(answer.lines().filter(line -> line.startsWith("HTTP")).findFirst())
                    .hasValue("HTTP/1.1 201 Created");
            stopped.join();
        }
        assertThat(sql.queryLong("select count(*) from cache_lease")).isZero();
    }

    private static void awaitWrites(ServiceProcess instance, Loops load) {
        eventually("nginx sends it writes")
                .failFast(load::assertNoFailure)
                .until(() -> instance.api().metric("catalog_http_responses_total", "kind=write") >= 5);
    }

    private static long create(Endpoint api, boolean published) {
        return api.admin()
                .body(Map.of(
                        "sku", UUID.randomUUID(), "name", "Mug", "price", 5, "currency", "EUR", "published", published))
                .post("/products")
                .then()
                .statusCode(201)
                .extract()
                .jsonPath()
                .getLong("id");
    }

    private static ValidatableResponse read(Endpoint api, long id) {
        return api.anonymous().get("/products/" + id).then();
    }

    private static ValidatableResponse rename(Endpoint api, long id, String name, String ifMatch) {
        return api.admin()
                .header("If-Match", ifMatch)
                .body(Map.of("name", name))
                .patch("/products/" + id)
                .then();
    }
}
