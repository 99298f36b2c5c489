package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Database;
import cacheguard.support.Loops;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;
import shop.catalog.stock.Shop.Line;
import shop.catalog.stock.Shop.Reply;

/** Stock that a feed, a session or a frozen instance has locked, on two instances with the shipped timeouts. */
class LockedStockIT {

    private static final int PRODUCTS = 20_000;

    private static PostgresServer postgres;
    private static RedisServer redis;
    private static ServiceProcess healthyProcess;
    private static ServiceProcess frailProcess;
    private static Sql sql;
    private static Shop healthy;
    private static Shop frail;

    @BeforeAll
    static void start() {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        Database database = postgres.createDatabase();
        sql = database.sql();
        healthyProcess = new ServiceProcess(database, redis.uri()).shipped().launch();
        frailProcess = new ServiceProcess(database, redis.uri()).shipped().launch();
        healthy = new Shop(healthyProcess.awaitReady().api(), sql);
        frail = new Shop(frailProcess.awaitReady().api(), sql);
        sql.execute("""
                insert into product (sku, name, price, currency) select n, 'Pin', 1, 'EUR' from generate_series(1, %d) n;
                insert into stock (product_id, on_hand) select id, 1000000 from product;
                analyze""".formatted(PRODUCTS));
        List.of(healthy, frail).forEach(LockedStockIT::warm);
    }

    @AfterAll
    static void stop() {
        healthyProcess.close();
        frailProcess.close();
        redis.close();
        postgres.close();
    }

    @Test
    void rowsThatASessionHoldsDelayOnlyTheirOwnCarts() throws SQLException {
        List<CompletableFuture<Reply>> carts;
        try (Connection session = sql.begin("select from stock where product_id between 100 and 139 for update")) {
            carts = Shop.many(80, i -> healthy.reserveAsync(Shop.newKey(), new Line(100 + i / 2, 1), new Line(140, 1)));
            healthy.awaitQueued(80);

            healthy.move(healthy.hold(140, 1), "confirm").statusCode(200);
            healthy.adjust(141, 1).statusCode(200);

            assertThat(carts).noneMatch(CompletableFuture::isDone);
            session.commit();
        }

        assertThat(Shop.statuses(carts)).isEqualTo(Map.of(201, 80L));
        assertThat(reserved(140)).isEqualTo(80);
    }

    @Test
    void holdsExpireBehindOlderOnesThatAreLocked() throws SQLException {
        String lockedHold = healthy.hold(201, 2);
        healthy.hold(201, 1);
        sql.execute("""
                with held as (insert into reservation (expires_at) select 'tomorrow' from generate_series(1, 450) returning id)
                insert into reservation_line (reservation_id, product_id, quantity, price, currency)
                select id, 200, 1, 1, 'EUR' from held""");

        // This lock keeps the service from the reservation, and still lets the test change its time.
        try (Connection session = sql.begin("select from stock where product_id = 200 for update;"
                + " select from reservation where id = '" + lockedHold + "' for key share")) {
            sql.execute("""
                    update reservation set expires_at = now() - interval '1 second' * (300 - product_id)
                    from reservation_line where reservation_id = id and product_id in (200, 201)""");

            eventually("the unlocked hold to expire").until(() -> reserved(201) < 3);
            assertThat(reserved(200)).isEqualTo(450);
            session.commit();
        }

        eventually("the others to expire").until(() -> reserved(200) + reserved(201) == 0);
    }

    @Test
    void aFeedInAnyOrderSucceedsAndCartsNeverFail() {
        AtomicInteger rounds = new AtomicInteger();
        try (Loops carts = new Loops()) {
            for (Shop shop : List.of(healthy, frail, healthy, frail)) {
                carts.repeat(() -> {
                    String id = shop.reserve(anyLine(), anyLine(), anyLine())
                            .statusCode(201)
                            .extract()
                            .path("id");
                    shop.move(id, rounds.incrementAndGet() % 2 == 0 ? "confirm" : "release")
                            .statusCode(200);
                    shop.adjust(anyLine().productId(), 1).statusCode(200);
                });
            }
            for (int feed = 0; feed < 2; feed++) {
                int before = rounds.get();
                eventually("carts").failFast(carts::assertNoFailure).until(() -> rounds.get() > before + 4);

                // The pause outlasts a waiting cart's own check for a deadlock, which would leave the feed as victim.
                sql.execute("""
                        update stock set on_hand = on_hand + 1 where product_id > %1$d;
                        select pg_sleep(1.1);
                        update stock set on_hand = on_hand + 1
                        from (select id from product where id <= %1$d order by random()) shuffled where product_id = id
                        """.formatted(PRODUCTS / 2));
            }
        }
    }

    @Test
    void twoInstancesTakeTurnsAtOneProduct() {
        Map<Shop, AtomicInteger> sold = Map.of(healthy, new AtomicInteger(), frail, new AtomicInteger());
        try (Loops buyers = new Loops()) {
            sold.forEach((shop, count) -> {
                for (int crowd = 0; crowd < 3; crowd++) {
                    buyers.repeat(() -> {
                        assertThat(Shop.statuses(
                                        Shop.many(10, i -> shop.reserveAsync(Shop.newKey(), new Line(300, 1)))))
                                .isEqualTo(Map.of(201, 10L));
                        count.addAndGet(10);
                    });
                }
            });
            eventually("both to sell")
                    .failFast(buyers::assertNoFailure)
                    .until(() -> sold.values().stream().allMatch(count -> count.get() >= 300));
        }

        assertThat(reserved(300))
                .isEqualTo(sold.get(healthy).get() + sold.get(frail).get());
    }

    @Test
    void aFrozenInstanceLosesItsLocks() {
        try {
            // Its own lock timeout may come first on a busy machine.
            eventually("an instance frozen in a sale").until(() -> {
                frailProcess.resume();
                try (Connection gate = sql.begin("lock table receipt in share mode")) {
                    CompletableFuture<Reply> cart =
                            frail.reserveAsync(Shop.newKey(), new Line(400, 1), new Line(401, 1));
                    eventually("the cart").until(() -> cart.isDone() || waitersAtGate() > 0);
                    frailProcess.pause();
                    gate.commit();
                }
                return isLocked(400);
            });
            List<CompletableFuture<Reply>> carts =
                    Shop.many(80, i -> healthy.reserveAsync(Shop.newKey(), new Line(400 + i % 8, 1)));

            assertFreedWithinFiveSeconds(400);
            assertThat(Shop.statuses(carts)).isEqualTo(Map.of(201, 80L));
        } finally {
            thaw();
        }
    }

    @Test
    void aFrozenImportLosesItsLocks() throws SQLException {
        sql.execute("""
                create function gate() returns trigger language plpgsql as
                    $$ begin lock table receipt in row exclusive mode; return null; end $$;
                create trigger gate after update on stock for each row when (new.on_hand = 7) execute function gate()""");
        try (Connection gate = sql.begin("lock table receipt in share mode")) {
            CompletableFuture<Integer> answer = CompletableFuture.supplyAsync(() -> frail.api()
                    .admin()
                    .contentType("text/csv; charset=utf-8")
                    .body("sku,onHand\n500,7\n".getBytes(UTF_8))
                    .post("/products/import?stock=overwrite")
                    .statusCode());
            eventually("the import").until(() -> waitersAtGate() > 0);
            assertThat(isLocked(500)).isTrue();
            frailProcess.pause();
            gate.commit();

            assertFreedWithinFiveSeconds(500);
            frailProcess.resume();
            assertThat(answer.join()).isEqualTo(503);
        } finally {
            thaw();
        }
    }

    @Test
    void anInstanceThatFreezesInMidStatementLosesItsLocks() throws SQLException {
        try (Connection frozen =
                sql.begin("set application_name = 'cacheguard-lanes'; select stock_try_lock('{600}', '{}', '{}')")) {
            // As between two packets of a batch, the server waits for the client, and no timeout runs.
            frozen.unwrap(PGConnection.class).getCopyAPI().copyIn("copy receipt from stdin");

            healthy.reserve(new Line(600, 1)).statusCode(201);
        }
    }

    private static void assertFreedWithinFiveSeconds(long product) {
        assertThat(sql.execute(
                        "do $$ begin set local lock_timeout = '5s'; perform from stock where product_id = %d for update; end $$"
                                .formatted(product)))
                .isZero();
    }

    private static boolean isLocked(long product) {
        return sql.queryStrings("select 1 from stock where product_id = ? for update skip locked", product)
                .isEmpty();
    }

    /** Leaves out the pruning of receipts, which may wait there too. */
    private static long waitersAtGate() {
        return sql.queryLong("""
                select count(*) from pg_stat_activity
                where wait_event = 'relation' and query ~ '^(insert into receipt|update stock)'""");
    }

    private static long reserved(long product) {
        return sql.queryLong("select reserved from stock where product_id = ?", product);
    }

    private static Line anyLine() {
        return new Line(ThreadLocalRandom.current().nextInt(1000, PRODUCTS), 1);
    }

    private static void thaw() {
        frailProcess.resume();
        eventually("its writes to end").until(() -> frail.api().metric("catalog_stock_writes_waiting") == 0);
        warm(frail);
    }

    private static void warm(Shop shop) {
        eventually("a warm instance").untilAsserted(() -> {
            shop.move(shop.hold(1, 1), "confirm").statusCode(200);
            shop.adjust(1, 1).statusCode(200);
            assertThat(shop.reserveAsync(Shop.newKey(), new Line(1, 1)).join().status())
                    .isEqualTo(201);
        });
    }
}
