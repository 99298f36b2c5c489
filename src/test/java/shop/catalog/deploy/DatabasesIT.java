package shop.catalog.deploy;

import static cacheguard.support.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Call;
import cacheguard.support.Database;
import cacheguard.support.Migrations;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Sql;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.FirstReleaseData;

/** The service on databases that are shared, restored or upgraded, all with one Redis. */
class DatabasesIT {

    private static PostgresServer postgres;
    private static RedisServer redis;

    @BeforeAll
    static void start() {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
    }

    @AfterAll
    static void stop() {
        redis.close();
        postgres.close();
    }

    @Test
    void twoSchemasAreTwoDeploymentsAndNeedNoWalFunctions() {
        Database owned = postgres.createDatabase();
        Database database = new Database(owned.port(), owned.name(), "plain", "plain");
        owned.sql().execute("""
                create role plain login password 'plain';
                grant create on database %s to plain;
                create schema made_before authorization plain;
                revoke execute on function pg_current_wal_lsn from public""".formatted(owned.name()));

        try (ServiceProcess first = inSchema(database, "made_by_flyway").launch();
                ServiceProcess second = inSchema(database, "made_before").launch()) {
            // The later write is the first one's, so that its copy has a stamp that the second would accept.
            name(second.awaitReady(), "Second");
            name(first.awaitReady(), "First");
            awaitCopy(first, "First");

            assertThat(profile(second).body()).contains("Second");
            assertThat(second.api().metric("catalog_sync_instances")).isOne();
            eventually("each has a channel")
                    .until(() -> redis.command("PUBSUB", "CHANNELS").lines().count() == 2);
            assertThat(owned.sql()
                            .queryLong("select count(*) from pg_class where relnamespace = 'public'::regnamespace"))
                    .isZero();
        }
    }

    @Test
    void redisIsWarmAfterARestartButNotForADatabaseRestoredFromFiles() {
        Database database = postgres.createDatabase();
        Migrations.apply(database);
        // A cold instance that gave up on Redis would fail the first check, and pass the second for no reason.
        try (ServiceProcess service = new ServiceProcess(database, redis.uri()).start()) {
            name(service, "Backed up");
            try (PostgresServer backup = postgres.copyOfFiles()) {
                name(service, "Lost");
                awaitCopy(service, "Lost");
                service.stop();
                assertThat(service.log()).doesNotContain("\"ERROR\"");

                service.start();
                eventually("Redis is in use").until(() -> service.api().metric("catalog_sync_broadcast_up") == 1);
                assertThat(profile(service).cacheStatus()).endsWith("detail=l2");
                service.stop();

                service.with(
                                "quarkus.datasource.jdbc.url",
                                backup.database(database.name()).jdbcUrl())
                        .start();
                assertThat(profile(service).body()).contains("Backed up");
            }
        }
    }

    @Test
    void theFirstReleasesDataOpensWholeAndItsDraftsCostNothing() {
        Database database = postgres.createDatabase();
        Migrations.applyFirstRelease(database);
        Sql sql = database.sql();
        FirstReleaseData.restore(sql);
        sql.execute("""
                insert into product (sku, name, price, currency, group_code, published)
                select n, 'Lamp', 1, 'EUR', 'group-' || n, n > 2000 from generate_series(6, 2001) n""");
        sql.execute("select cache_sync(gen_random_uuid(), 0, '1s', 20000)");
        sql.execute("insert into user_profile (id, display_name) values ('ann', 'Not yet numbered')");
        String rows = """
                select (id, sku, name, price, currency, compare_at_price, description, category, brand, group_code,
                        attributes, tags, images, published, version, updated_at)
                from product order by id""";
        List<String> products = sql.queryStrings(rows);

        try (ServiceProcess service = instance(database).start()) {
            assertThat(sql.queryStrings(rows)).isEqualTo(products);
            assertThat(sql.queryStrings("select key from cache_change")).contains("2001", "ann");
            assertThat(profile(service).body()).contains("Not yet numbered");
            assertThat(Call.get("/users/bea").sendTo(service).body()).contains("Bea");
            eventually("the filters are built")
                    .until(() -> service.api().metric("catalog_cache_filter_ready", "domain=products")
                                    + service.api().metric("catalog_cache_filter_ready", "domain=product-groups")
                            == 2);

            FirstReleaseData.assertOpensWhole(service.api(), sql);

            for (int from = 1; from < 2000; from += 200) {
                String ids = IntStream.range(from, from + 200)
                        .mapToObj(String::valueOf)
                        .collect(joining(","));
                service.api().anonymous().get("/products?ids=" + ids).then().statusCode(200);
            }
            service.api().anonymous().get("/products/2001").then().statusCode(200);
            assertThat(List.of("/products/6", "/product-groups/group-6"))
                    .allSatisfy(draft -> assertThat(
                                    service.api().anonymous().get(draft).header("Cache-Status"))
                            .endsWith("detail=filter"));

            sql.execute("update product set published = true where id = 6");
            eventually("it is published").untilAsserted(() -> {
                service.api().anonymous().get("/products/6").then().statusCode(200);
                service.api().anonymous().get("/product-groups/group-6").then().statusCode(200);
            });
        }
    }

    private static ServiceProcess instance(Database database) {
        return new ServiceProcess(database, redis.uri()).shipped();
    }

    private static ServiceProcess inSchema(Database database, String schema) {
        return instance(database).with("quarkus.datasource.jdbc.url", database.jdbcUrl() + "?currentSchema=" + schema);
    }

    /** A cold instance may miss the shipped timeouts, so this and the next repeat until it answers. */
    private static void name(ServiceProcess service, String name) {
        Call put = Call.put("/users/ann", "{\"displayName\": \"%s\"}".formatted(name));
        eventually("the write is answered").until(() -> put.sendTo(service).succeeded());
    }

    private static Reply profile(ServiceProcess service) {
        return eventually("the read is answered")
                .until(() -> Call.get("/users/ann").sendTo(service), Reply::succeeded);
    }

    /** Writes anew each time, since an instance stores nothing in Redis while its breaker is open. */
    private static void awaitCopy(ServiceProcess service, String name) {
        eventually("a copy reaches Redis").until(() -> {
            String unique = name + " " + System.nanoTime();
            name(service, unique);
            profile(service);
            return redis.command("KEYS", "*:copy:{users*:ann}")
                    .lines()
                    .anyMatch(key -> redis.command("GET", key).contains(unique));
        });
    }
}
