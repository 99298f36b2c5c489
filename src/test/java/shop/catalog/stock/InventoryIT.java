package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;

import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import shop.catalog.stock.Shop.Line;
import shop.catalog.stock.Shop.Reply;

/** Two instances on one database. The last two tests take away an instance, and then the database. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class InventoryIT {

    // The tests line requests up behind a lock, for as long as a busy machine needs to send them.
    private static final Map<String, String> PATIENCE = Map.of(
            "quarkus.datasource.jdbc.new-connection-sql", "set statement_timeout = 0",
            "quarkus.datasource.jdbc.additional-jdbc-properties.socketTimeout", "180",
            "catalog.origin.load.timeout", "3m",
            "catalog.origin.critical.timeout", "3m",
            "catalog.stock-writes.max-wait", "3m");

    private static PostgresServer postgres;
    private static RedisServer redis;
    private static ServiceProcess doomed;
    private static ServiceProcess survivor;
    private static Shop first;
    private static Shop second;

    @BeforeAll
    static void start() {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        Database database = postgres.createDatabase();
        doomed = new ServiceProcess(database, redis.uri()).with(PATIENCE).launch();
        survivor = new ServiceProcess(database, redis.uri()).with(PATIENCE).launch();
        first = new Shop(doomed.awaitReady().api(), database.sql());
        second = new Shop(survivor.awaitReady().api(), database.sql());
    }

    @AfterAll
    static void stop() {
        doomed.close();
        survivor.close();
        redis.close();
        postgres.close();
    }

    @Test
    @Order(1)
    void confirmationsAndReleasesShareStatementsAsReservationsDo() throws SQLException {
        long product = first.stocked(200);
        List<CompletableFuture<Reply>> holds =
                together(product, i -> first.reserveAsync("hold-" + i, new Line(product, 1)));
        assertThat(Shop.statuses(holds)).isEqualTo(Map.of(201, 200L));
        assertThat(statementsThatWrote("reservation_line")).isLessThanOrEqualTo(2);

        List<String> ids = first.sql().queryStrings("select id from reservation");
        List<CompletableFuture<Reply>> ends = together(
                product,
                i -> first.postAsync(
                        "/reservations/" + ids.get(i) + (i < 150 ? "/confirm" : "/release"), "-", Map.of()));

        assertThat(Shop.statuses(ends)).isEqualTo(Map.of(200, 200L));
        assertThat(statementsThatWrote("reservation")).isLessThanOrEqualTo(2);
        assertThat(statementsThatWrote("stock_movement where reason = 'sale'")).isLessThanOrEqualTo(2);
        first.assertTotals(product, 50, 0);
        assertThat(first.sql().queryStrings("""
                        select on_hand from stock_movement join reservation r on r.id = reservation_id
                        where status = 'CONFIRMED' and actor = ended_by order by stock_movement.id"""))
                .isEqualTo(IntStream.range(0, 150)
                        .mapToObj(sold -> Integer.toString(199 - sold))
                        .toList());
    }

    @Test
    @Order(2)
    void linesInOppositeOrdersDoNotDeadlock() throws SQLException {
        Line x = new Line(first.stocked(150), 1);
        Line y = new Line(first.stocked(150), 1);

        List<CompletableFuture<Reply>> replies;
        try (Connection lock = first.sql().begin("select from stock for update")) {
            replies = Shop.many(
                    200, i -> i % 2 == 0 ? first.reserveAsync("xy-" + i, x, y) : second.reserveAsync("yx-" + i, y, x));
            first.awaitQueued(100);
            second.awaitQueued(100);
            lock.commit();
        }

        assertThat(Shop.statuses(replies)).isEqualTo(Map.of(201, 150L, 409, 50L));
        first.assertTotals(x.productId(), 150, 150);
        second.assertTotals(y.productId(), 150, 150);
        assertThat(List.of(reservations("held"), reservations("refused"))).containsExactly(200.0 + 150, 50.0);
    }

    @Test
    @Order(3)
    void aRetryThatRacesTheFirstTryGetsItsAnswer() throws SQLException {
        long product = first.stocked(10);
        long other = first.stocked(10);

        try (Connection lock = first.sql().begin("lock table reservation in share mode")) {
            CompletableFuture<Reply> firstTry = first.reserveAsync("raced", new Line(product, 3));
            first.awaitBlocked(1);
            CompletableFuture<Reply> retry = second.reserveAsync("raced", new Line(product, 3));
            second.awaitQueued(1);
            CompletableFuture<Reply> misuse = second.reserveAsync("raced", new Line(other, 3));
            second.awaitQueued(2);
            lock.commit();

            assertThat(firstTry.join().status()).isEqualTo(201);
            assertThat(retry.join()).isEqualTo(firstTry.join());
            assertThat(misuse.join().status()).isEqualTo(422);
        }
        second.assertTotals(product, 10, 3);
        second.assertTotals(other, 10, 0);
    }

    @Test
    @Order(4)
    void writesThatShareATransactionTakeEffectInTheirOrder() throws SQLException {
        long product = first.stocked(4);
        String sold = first.hold(product, 2);
        String dropped = first.hold(product, 2);
        String adjustments = "/stock/" + product + "/adjustments";
        String repeated = Shop.newKey();

        List<CompletableFuture<Reply>> replies = inOneTransaction(
                product,
                List.of(
                        () -> first.postAsync("/reservations/" + dropped + "/release", Shop.newKey(), Map.of()),
                        () -> first.postAsync(adjustments, Shop.newKey(), Map.of("delta", -1, "reason", "broken")),
                        () -> first.reserveAsync(repeated, new Line(product, 1)),
                        () -> first.reserveAsync(repeated, new Line(product, 1)),
                        () -> first.postAsync(adjustments, Shop.newKey(), Map.of("delta", -1, "reason", "lost")),
                        () -> first.postAsync("/reservations/" + sold + "/confirm", Shop.newKey(), Map.of()),
                        () -> first.postAsync("/reservations/" + sold + "/release", Shop.newKey(), Map.of())));

        assertThat(replies).map(reply -> reply.join().status()).containsExactly(200, 200, 201, 201, 409, 200, 409);
        first.assertTotals(product, 1, 1);
        assertThat(first.sql()
                        .queryStrings("select reason from stock_movement where product_id = ? order by id", product))
                .containsExactly("set", "broken", "sale");
    }

    @Test
    @Order(4)
    void aHoldCanChangeSellAndComeBackWithinOneTransaction() throws SQLException {
        long product = first.stocked(4);
        long gained = first.stocked(4);
        String id = first.hold(product, 4);
        String path = "/reservations/" + id;

        List<CompletableFuture<Reply>> replies = inOneTransaction(
                product,
                List.of(
                        () -> first.changeLinesAsync(id, new Line(product, 3), new Line(gained, 2)),
                        () -> first.reserveAsync(Shop.newKey(), new Line(product, 1)),
                        () -> first.postAsync(
                                path + "/confirm", id, Shop.order(new Line(product, 2), new Line(gained, 1))),
                        () -> first.reserveAsync(Shop.newKey(), new Line(product, 2)),
                        () -> first.postAsync(path + "/returns", Shop.newKey(), Shop.order(new Line(product, 1))),
                        () -> first.reserveAsync(Shop.newKey(), new Line(product, 2)),
                        () -> first.postAsync(path + "/returns", Shop.newKey(), Shop.order(new Line(product, 2)))));

        assertThat(replies).map(reply -> reply.join().status()).containsExactly(200, 201, 200, 409, 200, 201, 409);
        first.assertTotals(product, 3, 3);
        first.assertTotals(gained, 3, 0);
    }

    @Test
    @Order(5)
    void aFloodOnThreeLocationsStarvesNobodyAndSellsExactlyWhatThereIsThoughAnInstanceDies() throws SQLException {
        FlashSale sale = new FlashSale(first);
        long other = first.stocked(10);
        String orphan = first.hold(other, 5);

        List<FlashSale.Call> answered = sale.calls(0, 2000);
        try (Connection lock = first.lockStock(sale.product())) {
            sale.send(first, answered);
            sale.send(second, sale.calls(1, 2000));
            for (Shop shop : List.of(first, second)) {
                shop.awaitQueued(1000);
                shop.stock(sale.product()).statusCode(200);
                shop.move(shop.hold(other, 1), "confirm").statusCode(200);
            }
            assertThat(first.blockedConnections())
                    .as("connections that wait for a stuck row")
                    .isZero();
            lock.commit();
        }
        List<Reply> firstAnswers = sale.await(answered);
        sale.await(sale.calls(1, 2000));

        // The transaction has the stock locked and its reservations written when it comes to wait for this table.
        List<FlashSale.Call> lost = sale.calls(2000, 4500);
        try (Connection gate = first.sql().begin("lock table receipt in share mode")) {
            sale.send(first, lost);
            first.awaitQueued(lost.size());
            first.awaitBlocked(1);
            sale.send(second, sale.calls(2001, 4500));
            doomed.kill();
            gate.commit();
        }
        sale.send(second, lost);
        sale.send(second, answered.subList(0, 200));
        assertThat(sale.await(answered)).isEqualTo(firstAnswers);
        sale.await(lost);
        sale.await(sale.calls(2001, 4500));
        // The last buyers come after the last return.
        sale.send(second, sale.calls(4500, 5000));
        sale.send(second, sale.calls(4501, 5000));

        sale.assertSoldOut(second);
        second.lapse(orphan);
        eventually("the dead instance's hold to expire").untilAsserted(() -> second.assertTotals(other, 8, 0));
    }

    @Test
    @Order(6)
    void withoutTheDatabaseStockIsUnavailableAndTheSweepIsQuiet() throws InterruptedException {
        long product = second.stocked(1);
        second.assertTotals(product, 1, 0);

        postgres.stop();
        // The figure that was just read may be served for its whole second, which can outlast the lease.
        Thread.sleep(1000);
        eventually("a stale product")
                .untilAsserted(() -> second.api()
                        .anonymous()
                        .get("/products/{id}", product)
                        .then()
                        .header("Cache-Status", containsString("stale")));
        second.stock(product).statusCode(503);
        second.reserve(new Line(product, 1)).statusCode(503);

        postgres.start();
        eventually("recovery")
                .untilAsserted(() -> second.reserve(new Line(product, 1)).statusCode(201));
        assertThat(survivor.log()).doesNotContain("StockHousekeeping");
    }

    /** Queues the calls one by one behind a reservation that waits for a lock, and will be refused. */
    private static List<CompletableFuture<Reply>> inOneTransaction(
            long product, List<Supplier<CompletableFuture<Reply>>> calls) throws SQLException {
        List<CompletableFuture<Reply>> replies = new ArrayList<>();
        try (Connection lock = first.lockStock(product)) {
            first.reserveAsync(Shop.newKey(), new Line(product, 1000));
            first.awaitQueued(1);
            for (Supplier<CompletableFuture<Reply>> call : calls) {
                replies.add(call.get());
                first.awaitQueued(replies.size() + 1);
            }
            lock.commit();
        }
        return replies;
    }

    private static double reservations(String outcome) {
        return Stream.of(first, second)
                .mapToDouble(shop -> shop.api().metric("catalog_reservations_total", "outcome=" + outcome))
                .sum();
    }

    /** Queues 200 calls behind a lock. The first may try alone, and the others then leave together. */
    private static List<CompletableFuture<Reply>> together(long product, IntFunction<CompletableFuture<Reply>> call)
            throws SQLException {
        try (Connection lock = first.lockStock(product)) {
            List<CompletableFuture<Reply>> replies = Shop.many(200, call);
            first.awaitQueued(200);
            lock.commit();
            return replies;
        }
    }

    /** Rows with the same xmin and cmin were written by the same statement. */
    private static long statementsThatWrote(String rows) {
        return first.sql().queryLong("select count(distinct xmin || '/' || cmin) from " + rows);
    }
}
