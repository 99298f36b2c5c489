package shop.catalog.consistency;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Call;
import cacheguard.support.Credentials;
import cacheguard.support.Database;
import cacheguard.support.Http;
import cacheguard.support.Loops;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Sql;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** One row, client or outage against everybody else, with the timeouts that are shipped. */
class LanesIT {

    private static final String PROFILE = "{\"displayName\": \"Ann\"}";

    private static PostgresServer postgres;
    private static RedisServer redis;
    private static Sql sql;
    private static ServiceProcess instance;

    @BeforeAll
    static void start() {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        Database database = postgres.createDatabase();
        sql = database.sql();
        instance = new ServiceProcess(database, redis.uri())
                .shipped()
                .with("quarkus.datasource.jdbc.url", database.jdbcUrl() + "?ApplicationName=shop")
                .start();
        awaitService();
    }

    @AfterEach
    void heal() {
        instance.resume();
        postgres.revive();
        awaitService();
    }

    @AfterAll
    static void stop() {
        instance.close();
        redis.close();
        postgres.close();
    }

    @Test
    void onlyTheWritesToALockedRowFail() throws SQLException {
        long locked = product();
        long free = product();
        Set<String> answers = ConcurrentHashMap.newKeySet();
        double before = refusals("write", "breaker") + refusals("write", "timeout");
        double lockedBefore = refusals("write", "lock");

        try (Connection holder = sql.begin("select from product where id = " + locked + " for update");
                Loops editors = new Loops()) {
            IntStream.range(0, 60)
                    .forEach(i -> editors.repeat(() -> {
                        Reply reply = rename(locked);
                        answers.add(reply.status() + " "
                                + reply.json().path("detail").asText());
                    }));
            eventually("three rounds have failed").until(() -> {
                assertThat(rename(free).status()).isEqualTo(200);
                assertThat(checkOut(free).status()).isEqualTo(201);
                return refusals("write", "lock") >= lockedBefore + 150;
            });
        }

        assertThat(answers).containsExactly("503 Another transaction holds a lock on this data. Nothing was changed.");
        assertThat(refusals("write", "breaker") + refusals("write", "timeout")).isEqualTo(before);
    }

    @Test
    void aShopperOnSevenHundredConnectionsDisplacesNobody() {
        long product = product();
        String greedy = Credentials.token("greedy");
        String modest = Credentials.token("modest");
        putProfile("modest", modest).join();
        double before = refusals("write", "bulkhead");

        try (Loops flood = new Loops()) {
            flood.repeat(() -> Stream.generate(() -> putProfile("greedy", greedy))
                    .limit(700)
                    .toList()
                    .forEach(CompletableFuture::join));
            eventually("the flood overflows its share").until(() -> {
                assertThat(putProfile("modest", modest).join()).isEqualTo(200);
                assertThat(checkOut(product).status()).isEqualTo(201);
                return refusals("write", "bulkhead") > before + 100;
            });
        }
    }

    /** A COPY that is left unfinished is, to the server, a statement or a result whose other end has stopped. */
    @Test
    void aSessionThatStopsInAStatementOrAResultLosesItsLocks() throws SQLException {
        long sending = product();
        long reading = product();
        assertThat(sql.queryStrings("select application_name from pg_stat_activity"))
                .contains("cacheguard-lanes");
        String lock = "set application_name = 'cacheguard-lanes'; select from product where id = %d for update";

        try (Connection sender = sql.begin(lock.formatted(sending));
                Connection reader = sql.begin(lock.formatted(reading))) {
            copy(sender).copyIn("copy dictionary_entry from stdin");
            copy(reader).copyOut("copy (select repeat('x', 100000) from generate_series(1, 10000)) to stdout");

            eventually("both rows are free")
                    .until(() -> rename(sending).succeeded() && rename(reading).succeeded());
        }
    }

    @Test
    void anImportOfAFrozenInstanceLosesItsLocks() throws SQLException {
        long product = product();
        String sku = sql.queryString("select sku from product where id = ?", product);
        HttpRequest upload = HttpRequest.newBuilder(instance.api().uri("/products/import"))
                .header("Authorization", "Bearer " + Credentials.ADMIN_TOKEN)
                .header("Content-Type", "text/csv")
                .POST(BodyPublishers.ofString("sku,name\n" + sku + ",Imported"))
                .build();

        try (Connection holder = sql.begin("select from product where id = " + product + " for update")) {
            CompletableFuture<?> answer = Http.CLIENT.sendAsync(upload, BodyHandlers.discarding());
            String waiter = "select pid from pg_stat_activity where wait_event = 'transactionid'";
            eventually("the import waits").until(() -> !sql.queryStrings(waiter).isEmpty());
            long importer = sql.queryLong(waiter);
            instance.pause();
            holder.commit();

            eventually("its session has ended")
                    .until(() -> sql.queryLong("select count(*) from pg_locks where pid = ?", importer) == 0);
            instance.resume();
            answer.join();
        }
    }

    @Test
    void withPostgresDownNoCallHasToWaitForTheBreakerToOpen() {
        postgres.stop();
        eventually("the sync has noticed").until(() -> breakerOpen("search") && breakerOpen("write"));

        assertThat(List.of(search().join(), rename(1))).allSatisfy(reply -> {
            assertThat(reply.status()).isEqualTo(503);
            assertThat(reply.body()).contains("not answering");
        });
    }

    @Test
    void withPostgresHungEveryCallGetsA503AndTheBreakerOpens() {
        postgres.freeze();

        List<CompletableFuture<Reply>> calls =
                Stream.generate(LanesIT::search).limit(40).toList();

        assertThat(calls).allSatisfy(call -> assertThat(call.join().status()).isEqualTo(503));
        assertThat(breakerOpen("search")).isTrue();
        assertThat(Stream.generate(LanesIT::search).limit(3).toList())
                .as("later calls, of which one may be the breaker's trial")
                .anySatisfy(call -> assertThat(call.join().body()).contains("not answering"));
    }

    /** Warms a cold instance too. */
    private static void awaitService() {
        eventually("the service works").ignoreExceptions().until(() -> {
            long product = product();
            return rename(product).succeeded()
                    && checkOut(product).succeeded()
                    && search().join().succeeded()
                    && putProfile("ann", Credentials.token("ann")).join() < 300;
        });
    }

    private static long product() {
        String body = "{\"sku\": \"%s\", \"name\": \"Mug\", \"price\": 5, \"currency\": \"EUR\"}";
        long id = Call.post("/products", body.formatted(UUID.randomUUID()))
                .sendTo(instance)
                .json()
                .get("id")
                .asLong();
        sql.execute("insert into stock (product_id, on_hand) values (?, 1000000)", id);
        return id;
    }

    private static Reply rename(long product) {
        return new Call("PATCH", "/products/" + product, "{\"name\": \"" + UUID.randomUUID() + "\"}").sendTo(instance);
    }

    private static Reply checkOut(long product) {
        return Call.post("/reservations", "{\"lines\": [{\"productId\": " + product + ", \"quantity\": 1}]}")
                .sendTo(instance);
    }

    private static CompletableFuture<Reply> search() {
        return Call.get("/stock/1/movements").beginOn(instance);
    }

    private static CompletableFuture<Integer> putProfile(String subject, String token) {
        HttpRequest request = HttpRequest.newBuilder(instance.api().uri("/users/" + subject))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .PUT(BodyPublishers.ofString(PROFILE))
                .build();
        return Http.CLIENT
                .sendAsync(request, BodyHandlers.discarding())
                .thenApply(HttpResponse::statusCode)
                .exceptionally(failure -> 0);
    }

    private static CopyManager copy(Connection connection) throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    private static double refusals(String lane, String reason) {
        return instance.api().metric("catalog_origin_refusals_total", "lane=" + lane, "reason=" + reason);
    }

    private static boolean breakerOpen(String lane) {
        return instance.api().metric("catalog_origin_breaker_open", "lane=" + lane) == 1;
    }
}
