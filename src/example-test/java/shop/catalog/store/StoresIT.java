package shop.catalog.store;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasItem;

import cacheguard.consistency.OnThreeInstances;
import cacheguard.consistency.history.CheckedDomain;
import cacheguard.consistency.history.HistoryChecker;
import cacheguard.support.Call;
import cacheguard.support.Contract;
import cacheguard.support.ContractFilter;
import cacheguard.support.Endpoint;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Stores on three instances of the packaged service. */
class StoresIT extends OnThreeInstances {

    private static final CheckedDomain STORES = new CheckedHours();

    @Test
    void appearsInTheAdminApiAndTheMetrics() {
        cacheEverywhere("listed", "9-18");

        Endpoint api = stack.first().api();
        api.admin()
                .get("/admin/caches")
                .then()
                .body("items.name", hasItem("stores"))
                .body("items.findAll { it.name == 'stores' }.policy.preload", contains(5000));
        assertThat(api.metric("catalog_cache_answers_total", "domain=stores", "result=found"))
                .isPositive();
        // The dashboards list their domains from this one.
        assertThat(api.metric("catalog_cache_strategy", "domain=stores")).isPositive();
    }

    @Test
    void theOpenApiDocumentIsTrueOfStores() {
        cacheEverywhere("documented", "9-18");
        Endpoint api = stack.first().api();
        Contract contract = Contract.servedBy(api);
        ContractFilter check = new ContractFilter(() -> contract);

        assertThat(contract.operations())
                .extracting(call -> call.node().path("operationId").asText())
                .contains("getStore", "putStore")
                .doesNotHaveDuplicates();
        api.admin()
                .filter(check)
                .body("{\"name\": \"Harbour\", \"rating\": 0, \"hours\": {}}")
                .put("/stores/documented")
                .then()
                .statusCode(200);
        api.anonymous().filter(check).get("/stores/documented").then().statusCode(200);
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
    void plainSqlOnTheChildTableIsSeenWithinALease() {
        cacheEverywhere("edited", "9-18");

        stack.sql().execute("update store_hours set times = '8-12' where store_id = 'edited'");
        waitOneLease();

        assertThat(hoursEverywhere("edited")).containsOnly("8-12");
    }

    @Test
    void aLookupByNumberFollowsTheHoursAndTheNumber() {
        put("numbered", 41, 0, "9-18");
        assertCachedEverywhere("/store-finder/numbers/41", "/hours/MONDAY", "9-18");
        assertAbsentEverywhere("/store-finder/numbers/42");

        put("numbered", 41, 0, "10-16");
        assertCachedEverywhere("/store-finder/numbers/41", "/hours/MONDAY", "10-16");

        put("numbered", 42, 0, "10-16");
        assertAbsentEverywhere("/store-finder/numbers/41");
        assertCachedEverywhere("/store-finder/numbers/42", "/id", "numbered");

        assertThat(store("rival", 42, 0, "9-18").sendTo(stack.first()).status()).isEqualTo(409);
    }

    @Test
    void theTopTwentyFollowEveryStore() {
        for (int rating = 1; rating <= 21; rating++) {
            put("rated-" + rating, 100 + rating, rating, "9-18");
        }
        assertCachedEverywhere("/store-finder/top", "/items/19/id", "rated-2");
        assertThat(answer(Call.get("/store-finder/top"), stack.first()).json().path("items"))
                .hasSize(20);

        put("rated-1", 101, 100, "9-18");

        assertCachedEverywhere("/store-finder/top", "/items/0/id", "rated-1");
    }

    @Test
    void refusesWhatIsNoStore() {
        for (String hours : List.of("null", "{\"SOMEDAY\": \"9-18\"}", "{\"MONDAY\": null}")) {
            Reply reply = Call.put(
                            "/stores/refused", "{\"name\": \"Harbour\", \"rating\": 0, \"hours\": %s}".formatted(hours))
                    .sendTo(stack.first());
            assertThat(reply.status()).as(hours).isEqualTo(400);
            assertThat(reply.body()).contains("hours");
        }
    }

    @Test
    void passesTheHistoryCheckerWithAndWithoutRedis() {
        try (HistoryChecker checker = HistoryChecker.started(stack.instances(), List.of(STORES))) {
            checker.run();
            redis.stop();
            checker.run();
        }
    }

    private void put(String id, int number, int rating, String hours) {
        answer(store(id, number, rating, hours), stack.first());
    }

    private static Call store(String id, int number, int rating, String hours) {
        return Call.put("/stores/" + id, """
                {"name": "Harbour", "number": %d, "rating": %d, "hours": {"MONDAY": "%s"}}""".formatted(number, rating, hours));
    }

    /** The very first read must have the value. A later one must be a hit, so that the next change has a copy to outdate. */
    private void assertCachedEverywhere(String path, String pointer, String value) {
        for (ServiceProcess instance : all) {
            assertThat(answer(Call.get(path), instance).json().at(pointer).asText())
                    .isEqualTo(value);
            eventually("a hit")
                    .until(() -> answer(Call.get(path), instance).cacheStatus().contains("; hit"));
        }
    }

    private void assertAbsentEverywhere(String path) {
        assertThat(all)
                .extracting(instance -> Call.get(path).sendTo(instance).status())
                .containsOnly(404);
    }

    private void cacheEverywhere(String id, String hours) {
        answer(STORES.create(id, hours), stack.first());
        assertThat(hoursEverywhere(id)).containsOnly(hours);
        for (ServiceProcess instance : stack.instances()) {
            eventually("a hit").until(() -> read(id, instance).cacheStatus().contains("; hit"));
        }
    }

    private List<String> hoursEverywhere(String id) {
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
