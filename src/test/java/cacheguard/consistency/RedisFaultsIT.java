package cacheguard.consistency;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.NAMED;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.consistency.history.HistoryChecker;
import cacheguard.support.Stack;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/**
 * Whatever Redis does, nothing is excused: no outdated read, no stale answer, no failed request. All the while, a
 * transaction that has written to the change log stays open.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RedisFaultsIT extends OnThreeInstances {

    private static final Duration LONG_TRANSACTION = Duration.ofSeconds(30);

    private static Item locked;
    private static Connection transaction;
    private static Instant commitDue;

    @BeforeAll
    static void openTransaction(Stack stack) {
        recover(stack);
        locked = Item.create(NAMED, stack.first(), "before");
        transaction = stack.sql()
                .begin(NAMED.table().update(locked.key(), NAMED.table().text(), "after"));
        commitDue = Instant.now().plus(LONG_TRANSACTION);
    }

    @AfterAll
    static void closeTransaction() throws SQLException {
        transaction.close();
    }

    @Test
    void killedAndRestarted() {
        runThrough(redis::stop, redis::start);
    }

    @Test
    void frozenAndThawed() {
        runThrough(redis::freeze, redis::thaw);
    }

    @Test
    void flushed() {
        try (HistoryChecker checker = startChecker()) {
            for (int i = 0; i < 3; i++) {
                redis.command("FLUSHALL");
                checker.run();
            }
        }
    }

    @Test
    void evicting() {
        long evicted = redis.info("evicted_keys");
        String filler = "x".repeat(100_000);
        try (HistoryChecker checker = startChecker()) {
            long limit = redis.info("used_memory") + 5L * filler.length();
            redis.command("CONFIG", "SET", "maxmemory-policy", "allkeys-random", "maxmemory", "" + limit);
            for (int i = 0; i < 10; i++) {
                redis.command("SET", "filler:" + i, filler);
            }
            checker.run();
            // With no room at all, Redis evicts what is left and then refuses every write.
            redis.command("CONFIG", "SET", "maxmemory", "1");
            checker.run();
        } finally {
            redis.command("CONFIG", "SET", "maxmemory", "0");
        }
        assertThat(redis.info("evicted_keys")).isGreaterThan(evicted);
    }

    @Test
    void restoredFromAnOldSnapshot() throws Exception {
        try (HistoryChecker checker = startChecker()) {
            Item item = itemInRedis(stack.first(), "in the snapshot");
            checker.run();
            redis.command("SAVE");
            item.update(stack.first(), "after the snapshot");
            checker.run();

            redis.stop();
            redis.start();
            stack.awaitRedis();

            assertThat(redis.command("GET", CopyKeys.copy(stack, item))).contains("in the snapshot");
            item.assertValue(all, "after the snapshot");
            checker.run();
        } finally {
            Files.deleteIfExists(redis.directory().resolve("dump.rdb"));
        }
    }

    @Test
    void subscribersCut() {
        try (HistoryChecker checker = startChecker()) {
            checker.runUntil("each has one subscription", () -> subscribers() == 3);
            assertThat(redis.command("CLIENT", "KILL", "TYPE", "pubsub")).isEqualTo("3");
            checker.run();
            checker.runUntil("all have subscribed again", () -> subscribers() == 3);
            checker.run();
        }
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void theLongTransactionStalledNobodyAndIsSeenOnCommit() throws SQLException {
        try (HistoryChecker checker = startChecker()) {
            checker.runUntil("the commit is due", () -> Instant.now().isAfter(commitDue));
            locked.assertValue(all, "before");

            transaction.commit();
            waitOneLease();

            locked.assertValue(all, "after");
            checker.run();
        }
    }

    private void runThrough(Runnable fault, Runnable repair) {
        try (HistoryChecker checker = startChecker()) {
            fault.run();
            checker.run();
            checker.runUntil("every breaker is open", () -> stack.total(Service.NAME + "_redis_breaker_open") == 3);
            checker.run();
            repair.run();
            stack.awaitRedis();
            checker.run();
        }
        eventually("all are subscribed").until(() -> subscribers() >= 3);
    }

    private long subscribers() {
        return redis.command("CLIENT", "LIST", "TYPE", "pubsub").lines().count();
    }
}
