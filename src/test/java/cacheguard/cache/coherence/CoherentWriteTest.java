package cacheguard.cache.coherence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.problem.ProblemException;
import cacheguard.support.Sql;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.security.ForbiddenException;
import io.quarkus.security.UnauthorizedException;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import jakarta.validation.ConstraintViolationException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Another instance holds a lease and acknowledges nothing, so a write that waits takes a whole lease, never less. */
@QuarkusTest
class CoherentWriteTest {

    private final UUID laggard = UUID.randomUUID();

    @Inject
    ProbeWrites writes;

    @Inject
    DatabaseGuard database;

    @Inject
    SyncConfig config;

    @BeforeEach
    void addLaggard() {
        Sql.shared().execute("insert into cache_lease values (?, 0, now() + interval '1 hour')", laggard);
    }

    @AfterEach
    void removeLaggard() {
        Sql.shared().execute("delete from cache_lease where instance = ?", laggard);
    }

    @Test
    void everyKindOfMethodWaits() {
        assertWait(Stream.of(
                timed(() -> writes.uni(key()).subscribeAsCompletionStage()),
                timed(() -> writes.stage(key())),
                timed(() -> CompletableFuture.supplyAsync(() -> writes.blocking(key()))),
                writes.runJob().orTimeout(2, TimeUnit.MINUTES)));
    }

    @Test
    void aBlockingMethodRunsInTheWriteLaneAndKeepsItsExceptions() {
        assertThat(writes.blocking(key())).startsWith("origin-write");
        assertThatThrownBy(writes::failBlocking).isInstanceOf(IOException.class);
    }

    /** Were the threads held during the wait, most of these calls would time out in the queue. */
    @Test
    void insideALaneTheWaitFollowsTheOuterCommitAndHoldsNoThread() {
        assertWait(Stream.generate(() -> {
                    AtomicLong committed = new AtomicLong();
                    return database.submit(Lane.WRITE, () -> {
                                QuarkusTransaction.requiringNew().run(() -> writes.blocking(key()));
                                committed.set(System.nanoTime());
                                return true;
                            })
                            .thenApply(done -> since(committed.get()));
                })
                .limit(100));
    }

    /** Only the thread that started the service may have a transaction outside a lane, and tests run on it. */
    @Test
    void insideATransactionTheWriteSharesItsFateAndWaitsAfterItsCommit() {
        String undone = key();
        QuarkusTransaction.begin();
        writes.blocking(undone);
        QuarkusTransaction.rollback();
        assertThat(Sql.shared().queryLong("select count(*) from probe where id = ?", undone))
                .isZero();

        QuarkusTransaction.begin();
        writes.blocking(key());
        long start = System.nanoTime();
        QuarkusTransaction.commit();

        assertThat(since(start)).isGreaterThanOrEqualTo(config.lease());
    }

    @Test
    void aFailureThatMayTellOfACommitWaits() {
        assertWait(Stream.of(404, 409, 412, 500)
                .map(status ->
                        timed(() -> writes.fail(ProblemException.of(status, "")).subscribeAsCompletionStage())));
    }

    @Test
    void aRefusalIsToldAtOnce() {
        Stream<RuntimeException> refusals = Stream.concat(
                Stream.of(400, 401, 403, 413, 415, 503).map(status -> ProblemException.of(status, "")),
                Stream.of(
                        new UnavailableException("", null),
                        new ConstraintViolationException(Set.of()),
                        new UnauthorizedException(),
                        new ForbiddenException()));

        assertThat(refusals)
                .allSatisfy(refusal -> assertThat(writes.fail(refusal).subscribeAsCompletionStage())
                        .isCompletedExceptionally());
    }

    private void assertWait(Stream<CompletableFuture<Duration>> calls) {
        List<Duration> waits = Futures.all(calls.toList()).join();
        assertThat(waits).allSatisfy(wait -> assertThat(wait).isGreaterThanOrEqualTo(config.lease()));
    }

    private static CompletableFuture<Duration> timed(Supplier<CompletionStage<?>> call) {
        long start = System.nanoTime();
        return call.get().handle((value, failure) -> since(start)).toCompletableFuture();
    }

    private static Duration since(long start) {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    private static String key() {
        return UUID.randomUUID().toString();
    }
}
