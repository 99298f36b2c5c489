package shop.catalog.ops;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.CROWDED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;

import cacheguard.support.Call;
import cacheguard.support.ChildProcess;
import cacheguard.support.Credentials;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import cacheguard.support.redis.RedisCluster;
import cacheguard.support.redis.SecuredNode;
import io.restassured.response.ValidatableResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Operators' calls on two instances, over a Redis cluster with the shipped ACL. The last tests take the servers away. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OperationsIT {

    private static PostgresServer postgres;
    private static Database database;
    private static RedisCluster redis;
    private static ServiceProcess first;
    private static ServiceProcess second;

    @BeforeAll
    static void start() {
        postgres = PostgresServer.started();
        redis = new RedisCluster();
        database = postgres.createDatabase();
        first = instance().launch();
        second = instance().launch();
        first.awaitReady();
        awaitRedis(second.awaitReady());
        awaitRedis(first);
    }

    @AfterAll
    static void stop() {
        first.close();
        second.close();
        redis.close();
        postgres.close();
    }

    @Test
    void settingsReachTheOtherInstanceAtOnceAndSurviveARestart() {
        String id = Admin.newProduct(first.api());
        first.api().admin().put("/admin/caches/products/pins/" + id).then().statusCode(204);
        first.api().admin().put("/admin/clients/scraper/block").then().statusCode(204);
        Admin.patchPolicy(first.api(), "products", "{\"preload\": 0}").statusCode(200);
        // This syncs only if the instance has lost its lease, in which case no write waits for it.
        Admin.read(second.api(), id);
        assertSettings(id);

        second.kill();
        second.start();

        assertThat(Admin.read(second.api(), id)).as("pinned before ready").endsWith("detail=l1");
        assertSettings(id);
        awaitRedis(second);
    }

    @Test
    void aChangeIsNotAnsweredBeforeItsOwnInstanceHasAppliedIt() throws SQLException {
        CompletableFuture<Reply> blocking;
        try (Connection lock = database.sql().begin("lock table cache_pin")) {
            blocking = Call.put("/admin/clients/crawler/block", "").beginOn(first);
            eventually("a sync that outlasts the lease")
                    .until(() -> first.api().metric("catalog_sync_lag_seconds") > 2);

            assertThat(blocking).isNotDone();
            lock.commit();
        }

        assertThat(blocking.join().status()).isEqualTo(204);
        get(first, "clients").body("items.client", hasItem("crawler"));
    }

    @Test
    void hotKeysAreRankedAcrossInstances() {
        String id = Admin.newProduct(first.api());

        eventually("the other instance's reads").untilAsserted(() -> {
            Admin.read(first.api(), id);
            get(second, "caches/products/hot-keys").body("items.key", hasItem(id), "instances", equalTo(2));
        });
    }

    @Test
    void anInstanceThatFallsSilentIsSaidToBeMissing() {
        String state = "instances.find { it.id == '%s' }.reporting".formatted(id(second));
        eventually("its figures").untilAsserted(() -> get(first, "diagnosis").body(state, equalTo(true)));

        second.pause();
        try {
            eventually("their absence")
                    .untilAsserted(
                            () -> get(first, "diagnosis").body(state, equalTo(false), "complete", equalTo(false)));
            get(first, "clients").body("instances", equalTo(1), "complete", equalTo(false));
        } finally {
            second.resume();
        }
        eventually("their return").untilAsserted(() -> get(first, "diagnosis").body(state, equalTo(true)));
        awaitRedis(second);
    }

    @Test
    @Order(Integer.MAX_VALUE - 1)
    void aFloodOnOneInstanceIsSeenFromTheOtherAlsoWithoutRedis() {
        String absent =
                LongStream.rangeClosed(1, 200).mapToObj(n -> "800000000" + n).collect(joining(","));
        String flooded = id(first);
        redis.servers().forEach(node -> node.process().stop());

        eventually("the other instance's view").untilAsserted(() -> {
            first.api().anonymous().get("/products?ids=" + absent).then().statusCode(200);
            first.api().anonymous().get("/products/8000000001").then().statusCode(404);
            get(second, "overview")
                    .body("redis", equalTo("down"), "database", equalTo("up"))
                    .body("diagnosis.findings.find { it.verdict == 'penetration' }?.instances", contains(flooded))
                    .body("caches.find { it.name == 'products' }.perSecond.filter.sum()", greaterThan(200));
            get(second, "clients").body("items.findAll { it.notFoundPerSecond > 0 }.client", hasItem("127.0.0.1"));
        });
        get(second, "caches/products/keys/1").body("redis", equalTo("down"));
    }

    @Test
    void theChecklistAndBigKeysCoverEveryPrimaryWithinTheAcl() {
        List<String> ids =
                Stream.generate(() -> Admin.newProduct(first.api())).limit(12).toList();
        redis.servers()
                .forEach(
                        node -> node.command("CONFIG", "SET", "maxmemory", "64mb", "maxmemory-policy", "volatile-lfu"));

        eventually("the scan").untilAsserted(() -> {
            // Each instance stores what it loads, so a store that one of them loses is made up for.
            ids.forEach(id -> List.of(first, second).forEach(instance -> Admin.read(instance.api(), id)));
            get(second, "caches/products/big-keys").body("items.key", hasItems(ids.toArray()));
        });
        eventually("the checklist")
                .untilAsserted(() -> get(first, "checklist")
                        .body(
                                "checks.findAll { it.name.startsWith('redis-') && it.status == 'pass' }.name",
                                hasItems(
                                        "redis-memory",
                                        "redis-eviction-policy",
                                        "redis-replicas",
                                        "redis-dangerous-commands-denied")));
    }

    @Test
    void anInterruptedDemoDrillLeavesThePolicyAsItFoundIt() {
        database.sql().execute(CROWDED.insert());
        eventually("the group is listed")
                .until(() ->
                        Call.get("/products?limit=200").sendTo(first).body().contains("launch"));
        Admin.patchPolicy(first.api(), CROWDED.domain(), "{\"l2Ttl\": \"7m\"}").statusCode(200);
        String overrides = "caches.find { it.name == '%s' }.overrides".formatted(CROWDED.domain());
        Map<String, String> demo = Map.of(
                "QUARKUS_HTTP_PORT",
                Integer.toString(first.api().uri("/").getPort()),
                "CATALOG_ADMIN_TOKEN",
                Credentials.ADMIN_TOKEN);

        try (ChildProcess drill =
                new ChildProcess("demo-drill", List.of("bash", "scripts/drill", "--demo", "breakdown", "999"), demo)) {
            drill.awaitReady(() -> drill.log().contains("second 1 "));
            get(first, "overview").body(overrides + ".field", hasItem("singleFlight"));
            drill.stop("TERM");
        }

        get(first, "overview").body(overrides + ".field", contains("l2Ttl"), overrides + ".value", contains("PT7M"));
    }

    @Test
    void aConfigurationThatBreaksAPromiseDoesNotStart() {
        try (ServiceProcess careless =
                instance().with("catalog.caches.stock.l2-ttl", "2s").launch()) {
            eventually("the exit").until(() -> !careless.isRunning());

            assertThat(careless.log()).contains("catalog.caches.stock.l2-ttl must be between PT0.01S and PT1S");
        }
    }

    @Test
    void aRepeatedWarningIsCutShort() {
        database.sql().execute("insert into cache_policy values ('users', '{\"serveStale\": true}')");
        for (int i = 0; i < 20; i++) {
            Admin.patchPolicy(first.api(), "products", "{}").statusCode(200);
        }
        database.sql().execute("delete from cache_policy where domain = 'users'");

        assertThat(first.log().lines().filter(line -> line.contains("is ignored")))
                .hasSizeBetween(1, 15);
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void diagnosesWithBothServersDownAndStaysReady() {
        String id = Admin.newProduct(first.api());
        first.api().admin().post("/admin/caches/users/flush").then().statusCode(204);
        Admin.read(second.api(), id);
        long linesBefore = second.log().lines().count();

        redis.servers().forEach(node -> node.process().stop());
        postgres.stop();

        eventually("the diagnosis")
                .untilAsserted(() -> get(second, "diagnosis")
                        .body("verdict", equalTo("not-cache"), "findings.verdict", hasItem("avalanche"))
                        .body("recentChanges[0].action", equalTo("flush")));
        eventually("the other instance is missing")
                .untilAsserted(() -> get(second, "overview")
                        .body("database", equalTo("down"), "diagnosis.complete", equalTo(false))
                        .body("diagnosis.instances.findAll { it.reporting }.id", contains(id(second))));
        for (int i = 0; i < 25; i++) {
            List<CompletableFuture<Reply>> searches = Stream.of("lamp", "mug", "cap", "plate")
                    .map(word -> Call.get("/products?drafts=true&q=" + word).beginOn(second))
                    .toList();
            assertThat(searches)
                    .allSatisfy(search -> assertThat(search.join().status()).isEqualTo(503));
        }
        get(second, "checklist")
                .body("checks.find { it.name == 'database-reachable' }.status", equalTo("fail"))
                .body("checks.find { it.name == 'redis-memory' }.status", equalTo("unknown"));
        second.api().admin().post("/admin/caches/users/flush").then().statusCode(503);
        second.api().management().get("/q/health/ready").then().statusCode(200);
        assertThat(second.log()).doesNotContain(SecuredNode.SECRET, Credentials.ADMIN_TOKEN);
        assertThat(second.log().lines().skip(linesBefore)).hasSizeBetween(1, 60).allMatch(line -> line.startsWith("{"));
    }

    private static void assertSettings(String pinned) {
        get(second, "caches/products").body("policy.preload", equalTo(0), "contents.pins", hasItem(pinned));
        get(second, "clients").body("items.client", hasItem("scraper"));
    }

    private static String id(ServiceProcess instance) {
        return get(instance, "diagnosis").extract().path("instance");
    }

    private static ValidatableResponse get(ServiceProcess instance, String path) {
        return instance.api().admin().get("/admin/" + path).then().statusCode(200);
    }

    private static ServiceProcess instance() {
        return new ServiceProcess(database, redis.uri())
                .with(redis.settings())
                // One test holds a sync up for longer than it may take by default.
                .with("quarkus.datasource.sync.jdbc.new-connection-sql", "set statement_timeout = 0")
                .with("quarkus.datasource.sync.jdbc.additional-jdbc-properties.socketTimeout", "180");
    }

    private static void awaitRedis(ServiceProcess instance) {
        eventually("Redis").until(() -> instance.api().metric("catalog_sync_broadcast_up") == 1);
    }
}
