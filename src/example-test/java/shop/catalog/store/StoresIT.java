package shop.catalog.store;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasItem;

import cacheguard.consistency.history.CheckedDomain;
import cacheguard.consistency.history.HistoryChecker;
import cacheguard.support.Call;
import cacheguard.support.Endpoint;
import cacheguard.support.RedisServer;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Stack;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import shop.catalog.consistency.history.CheckedStores;

/** Stores on three instances of the packaged service. */
class StoresIT {

    private static final CheckedDomain STORES = new CheckedStores();
    private static final long LEASE_MILLIS = 1000;

    private static RedisServer redis;
    private static Stack stack;

    @BeforeAll
    static void start() {
        redis = RedisServer.started();
        stack = new Stack(redis.uri(), Map.of());
    }

    @BeforeEach
    void reviveRedis() {
        redis.revive();
    }

    @AfterAll
    static void stop() {
        stack.close();
        redis.close();
    }

    @Test
    void appearsInTheAdminApiAndTheMetrics() {
        cacheEverywhere("listed", "9-18");

        Endpoint api = stack.first().api();
        api.admin()
                .get("/admin/caches")
                .then()
                .body("items.name", hasItem("stores"))
                .body("items.findAll { it.name == 'stores' }.policy.preload", contains(1000));
        assertThat(api.metric("catalog_cache_answers_total", "domain=stores", "result=found"))
                .isPositive();
        // The dashboards list their domains from this one.
        assertThat(api.metric("catalog_cache_strategy", "domain=stores")).isPositive();
    }

    @Test
    void aWriteToTheChildTableAloneIsSeenEverywhereAtOnce() {
        cacheEverywhere("written", "9-18");
        String rowVersion = "select xmin from store where id = 'written'";
        String before = stack.sql().queryString(rowVersion);

        answer(STORES.update("written", "10-16"), stack.second());

        assertThat(hoursEverywhere("written")).containsOnly("10-16");
        assertThat(stack.sql().queryString(rowVersion)).isEqualTo(before);
    }

    @Test
    void plainSqlOnTheChildTableIsSeenWithinALease() throws InterruptedException {
        cacheEverywhere("edited", "9-18");

        stack.sql().execute("update store_hours set times = '8-12' where store_id = 'edited'");
        Thread.sleep(LEASE_MILLIS);

        assertThat(hoursEverywhere("edited")).containsOnly("8-12");
    }

    @Test
    void refusesWhatIsNoStore() {
        for (String hours : List.of("null", "{\"SOMEDAY\": \"9-18\"}", "{\"MONDAY\": null}")) {
            Reply reply = Call.put("/stores/refused", "{\"name\": \"Harbour\", \"hours\": %s}".formatted(hours))
                    .sendTo(stack.first());
            assertThat(reply.status()).as(hours).isEqualTo(400);
            assertThat(reply.body()).contains("hours");
        }
    }

    @Test
    void passesTheHistoryCheckerWithAndWithoutRedis() {
        stack.awaitRedis();
        try (HistoryChecker checker = HistoryChecker.started(stack.instances(), List.of(STORES))) {
            checker.run();
            redis.stop();
            checker.run();
        }
    }

    private static void cacheEverywhere(String id, String hours) {
        answer(STORES.create(id, hours), stack.first());
        assertThat(hoursEverywhere(id)).containsOnly(hours);
        for (ServiceProcess instance : stack.instances()) {
            eventually("a hit").until(() -> read(id, instance).cacheStatus().contains("; hit"));
        }
    }

    private static List<String> hoursEverywhere(String id) {
        return stack.instances().stream()
                .map(instance -> STORES.valueOf(read(id, instance).json()))
                .toList();
    }

    private static Reply read(String id, ServiceProcess instance) {
        return answer(Call.get(STORES.path(id)), instance);
    }

    /** A cold JVM on a busy machine may time out. */
    private static Reply answer(Call call, ServiceProcess instance) {
        Reply reply = eventually("an answer").until(() -> call.sendTo(instance), got -> got.status() != 503);
        assertThat(reply.succeeded()).as("%s", reply).isTrue();
        return reply;
    }
}
