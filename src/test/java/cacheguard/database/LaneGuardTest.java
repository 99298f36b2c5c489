package cacheguard.database;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.UnavailableException;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LaneGuardTest {

    private static final Duration PATIENT = Duration.ofMinutes(1);

    private final CompletableFuture<String> barrier = new CompletableFuture<>();
    private LaneGuard guard;

    @AfterEach
    void close() {
        barrier.complete("done");
        guard.close();
    }

    @Test
    void callsBeyondTheQueueAreRefusedAtOnce() {
        limit(new LaneLimits(1, 1, 1000, PATIENT));
        IntStream.range(0, 3).forEach(i -> submit(barrier::join));

        assertRefused(submit(() -> "late"), "Too many requests");
    }

    @Test
    void callsBeyondTheRateAreRefused() {
        limit(new LaneLimits(1, 10_000, 2, PATIENT));

        assertThat(IntStream.range(0, 1000).mapToObj(i -> submit(barrier::join)).filter(CompletableFuture::isDone))
                .isNotEmpty()
                .allSatisfy(call -> assertRefused(call, "limit of queries"));
    }

    @Test
    void aCallThatTimedOutInTheQueueNeverRuns() {
        limit(new LaneLimits(1, 10, 1000, Duration.ofSeconds(1)));
        CompletableFuture<String> running = new CompletableFuture<>();
        while (!running.isDone()) {
            // On a stalled machine this call too may time out before it starts.
            CompletableFuture<String> call = submit(() -> running.complete("") ? barrier.join() : "");
            CompletableFuture.anyOf(running, call.exceptionally(failure -> "")).join();
        }
        AtomicBoolean ran = new AtomicBoolean();

        assertRefused(submit(() -> ran.getAndSet(true)), "too long");
        barrier.complete("done");

        eventually("the lane is free")
                .ignoreExceptions()
                .until(() -> submit(() -> true).join());
        assertThat(ran).isFalse();
    }

    @Test
    void outagesOpenTheBreakerAndMistakesDoNot() {
        limit(new LaneLimits(1, 10, 1000, PATIENT));
        for (int i = 0; i < 30; i++) {
            assertThatThrownBy(failWith("23505")::join).hasCauseInstanceOf(IllegalStateException.class);
        }
        for (int i = 0; i < 10; i++) {
            assertRefused(failWith("08006"), "could not complete");
        }

        eventually("the breaker is open").untilAsserted(() -> assertRefused(failWith("08006"), "not answering"));
        eventually("it closes again")
                .ignoreExceptions()
                .until(() -> submit(() -> true).join());
    }

    @ParameterizedTest
    @ValueSource(strings = {"28P01", "3D000", "25006", "53300", "57P01"})
    void aDatabaseThatTurnsTheServiceAwayIsAnOutage(String sqlState) {
        limit(new LaneLimits(1, 10, 1000, PATIENT));

        assertRefused(failWith(sqlState), "could not complete");
    }

    @ParameterizedTest
    @ValueSource(strings = {"55P03", "40P01"})
    void lockWaitsOpenNoBreaker(String sqlState) {
        limit(new LaneLimits(1, 10, 1000, PATIENT));

        for (int i = 0; i < 50; i++) {
            assertRefused(failWith(sqlState), "holds a lock");
        }
    }

    @Test
    void aCallThatIsRefusedOrNeverReachesTheDatabaseClosesNoBreaker() {
        limit(new LaneLimits(2, 0, 1000, PATIENT));
        submit(barrier::join);
        for (int i = 0; i < 20; i++) {
            assertRefused(failWith("08006"), "could not complete");
        }
        assertThat(guard.breaker().isOpen()).isTrue();

        eventually("a trial fails by its own mistake")
                .untilAsserted(() ->
                        assertThatThrownBy(failWith("23505")::join).hasCauseInstanceOf(IllegalStateException.class));
        assertThat(guard.breaker().isOpen()).isTrue();

        guard.breaker().reset();
        submit(barrier::join);
        guard.breaker().trip();
        eventually("a trial meets the full lane")
                .untilAsserted(() -> assertRefused(submit(() -> true), "Too many requests"));
        assertThat(guard.breaker().isOpen()).isTrue();
    }

    private <T> CompletableFuture<T> submit(Supplier<T> work) {
        return guard.submit(Requester.SERVICE, work);
    }

    private void limit(LaneLimits limits) {
        guard = new LaneGuard("test", limits, new SimpleMeterRegistry());
    }

    private CompletableFuture<String> failWith(String sqlState) {
        return submit(() -> {
            throw new IllegalStateException(new SQLException("failed", sqlState));
        });
    }

    private static void assertRefused(CompletableFuture<?> call, String reason) {
        assertThatThrownBy(call::join)
                .cause()
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining(reason);
    }
}
