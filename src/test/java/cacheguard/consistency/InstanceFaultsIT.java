package cacheguard.consistency;

import static cacheguard.consistency.history.Symptom.CATCHING_UP;
import static cacheguard.consistency.history.Symptom.FAILURE;
import static cacheguard.consistency.history.Symptom.SILENCE;
import static cacheguard.consistency.history.Symptom.STALE;
import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.NAMED;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.consistency.history.HistoryChecker;
import cacheguard.consistency.history.Symptom;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Unchecked;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** One instance is in trouble. The other two are excused nothing, and none may give an outdated answer. */
class InstanceFaultsIT extends OnThreeInstances {

    /** Makes the commit of one text wait for an advisory lock. */
    private static final String COMMIT_BARRIER =
            """
            create function await_test() returns trigger language plpgsql
                as 'begin perform pg_advisory_xact_lock(1); return null; end';
            create constraint trigger await_test after update on %s initially deferred
                for each row when (new.%s = 'last words') execute function await_test()""".formatted(NAMED.table().name(), NAMED.table().text());

    @Test
    void killedBetweenCommitAndBroadcastThenJoiningMidRun() {
        ServiceProcess victim = stack.third();
        Item item = Item.create(NAMED, victim, "before");
        stack.sql().execute(COMMIT_BARRIER);
        try (HistoryChecker checker = startChecker()) {
            item.assertValue(all, "before");
            checker.excusing(Set.of(FAILURE), List.of(victim), () -> {
                Unchecked.run(() -> killDuringCommit(victim, item));
                waitOneLease();
                item.assertValue(List.of(stack.first(), stack.second()), "last words");
                checker.run();
                victim.start();
            });
            item.assertValue(all, "last words");
            checker.run();
        } finally {
            stack.sql().execute("drop function await_test cascade");
        }
    }

    @Test
    void pausedPastItsLease() {
        ServiceProcess sleeper = stack.second();
        try (HistoryChecker checker = startChecker()) {
            // A list that was waiting for the index has run out of time when it wakes.
            checker.excusing(Set.of(SILENCE, FAILURE, CATCHING_UP), List.of(sleeper), () -> {
                sleeper.pause();
                checker.run();
                // These are the first thing it sees on waking, with a memory full of outdated copies.
                CompletableFuture<Void> reads = checker.beginReads(sleeper);
                checker.run();
                sleeper.resume();
                reads.join();
            });
            checker.run();
        }
    }

    @Test
    void cutOffFromPostgres() {
        cutOff(Set.of(FAILURE, STALE, CATCHING_UP), stack.databaseLink()::cut);
    }

    @Test
    void cutOffFromPostgresInSilence() {
        cutOff(Set.of(FAILURE, STALE, CATCHING_UP, SILENCE), stack.databaseLink()::hold);
    }

    private void cutOff(Set<Symptom> symptoms, Runnable fault) {
        try (HistoryChecker checker = startChecker()) {
            checker.excusing(symptoms, List.of(stack.first()), () -> {
                fault.run();
                waitOneLease();
                // Its own readers may all hang in loads that began under the lease.
                CompletableFuture<Void> reads = checker.beginReads(stack.first());
                checker.runUntil("it answers stale", () -> checker.staleReads() > 0);
                checker.run();
                stack.databaseLink().resume();
                reads.join();
            });
            checker.run();
        }
    }

    /** The instance dies with its COMMIT on the way, so it never learns of the change that it made. */
    private void killDuringCommit(ServiceProcess victim, Item item) throws Exception {
        try (Connection barrier = stack.sql().connect();
                Statement statement = barrier.createStatement()) {
            statement.execute("select pg_advisory_lock(1)");
            CompletableFuture<Reply> write =
                    NAMED.update(item.key(), "last words").beginOn(victim);
            eventually("the commit waits")
                    .until(() -> count("pg_locks where locktype = 'advisory' and objid = 1 and not granted") == 1);
            victim.kill();
            assertThat(write.join().status()).isZero();
        }
        String written = "%s where %s = 'last words'"
                .formatted(NAMED.table().name(), NAMED.table().text());
        eventually("the commit is through").until(() -> count(written) == 1);
    }

    private long count(String rows) {
        return stack.sql().queryLong("select count(*) from " + rows);
    }
}
