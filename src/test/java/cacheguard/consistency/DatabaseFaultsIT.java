package cacheguard.consistency;

import static cacheguard.consistency.history.Symptom.CATCHING_UP;
import static cacheguard.consistency.history.Symptom.FAILURE;
import static cacheguard.consistency.history.Symptom.STALE;
import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.DOMAINS;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.consistency.history.HistoryChecker;
import cacheguard.support.PostgresServer;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class DatabaseFaultsIT extends OnThreeInstances {

    @Test
    void restarted() {
        PostgresServer postgres = stack.postgres();
        try (HistoryChecker checker = startChecker()) {
            long voidings = voidings();
            checker.excusing(Set.of(FAILURE, STALE, CATCHING_UP), all, () -> {
                postgres.stop();
                checker.runUntil("answers are stale", () -> checker.staleReads() > 0);
                checker.runReads();
                postgres.start();
            });
            checker.run();
            assertThat(voidings()).as("a plain restart voids nothing").isEqualTo(voidings);
        }
    }

    @Test
    void restoredFromADump() {
        AtomicReference<Path> dump = new AtomicReference<>();
        try (HistoryChecker checker = startChecker()) {
            checker.rollBack(() -> dump.set(stack.postgres().dump(stack.database())), () -> {
                stack.postgres().restore(stack.database(), dump.get());
                waitOneLease();
                awaitReconnection();
            });
        }
        // New rows may now get the ids of lost ones, whose copies are still in every cache.
        try (HistoryChecker checker = startChecker()) {
            checker.run();
        }
    }

    private void awaitReconnection() {
        eventually("no answer is stale")
                .untilAsserted(() -> DOMAINS.forEach(domain -> new Item(domain, "999999999").assertAbsent(all)));
    }

    private long voidings() {
        return stack.sql().queryLong("select count(*) from cache_change where domain = '*'");
    }
}
