package cacheguard.database;

import static java.util.Objects.requireNonNull;

import cacheguard.Service;
import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.async.Threads;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.smallrye.faulttolerance.api.CircuitBreakerState;
import io.smallrye.faulttolerance.api.RateLimitException;
import io.smallrye.faulttolerance.api.TypedGuard;
import jakarta.enterprise.util.TypeLiteral;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.eclipse.microprofile.faulttolerance.exceptions.BulkheadException;
import org.eclipse.microprofile.faulttolerance.exceptions.CircuitBreakerOpenException;
import org.eclipse.microprofile.faulttolerance.exceptions.TimeoutException;
import org.jspecify.annotations.Nullable;

/** One lane's breaker, rate limit, timeout and bulkhead, in front of one thread for each of its connections. */
final class LaneGuard {

    private enum Refusal {
        BREAKER("The database is not answering."),
        RATE("The database is at its limit of queries."),
        BULKHEAD("Too many requests are waiting for the database."),
        TIMEOUT("The database took too long to answer."),
        LOCK("Another transaction holds a lock on this data. Nothing was changed."),
        OUTAGE("The database could not complete the request.");

        private final String message;

        Refusal(String message) {
            this.message = message;
        }

        static @Nullable Refusal of(Throwable failure) {
            if (failure instanceof CircuitBreakerOpenException) {
                return BREAKER;
            } else if (failure instanceof RateLimitException) {
                return RATE;
            } else if (failure instanceof BulkheadException) {
                return BULKHEAD;
            } else if (failure instanceof TimeoutException) {
                return TIMEOUT;
            }
            if (DatabaseFailures.isLockWait(failure)) {
                return LOCK;
            }
            return DatabaseFailures.isOutage(failure) ? OUTAGE : null;
        }
    }

    private final LaneLimits limits;
    private final ExecutorService threads;
    private final TypedGuard<CompletionStage<Void>> guard;
    private final Map<Refusal, Counter> refusals = new EnumMap<>(Refusal.class);
    private final Timer calls;
    private volatile boolean open;

    LaneGuard(String name, LaneLimits limits, MeterRegistry registry) {
        this.limits = limits;
        this.threads = Executors.newFixedThreadPool(limits.connections(), Threads.named("origin-" + name));
        this.guard = TypedGuard.create(new TypeLiteral<CompletionStage<Void>>() {})
                .withCircuitBreaker()
                .when(failure -> Refusal.of(failure) == Refusal.TIMEOUT || Refusal.of(failure) == Refusal.OUTAGE)
                .requestVolumeThreshold(20)
                .delay(1, ChronoUnit.SECONDS)
                .onStateChange(state -> open = state == CircuitBreakerState.OPEN)
                .done()
                .withRateLimit()
                .limit(limits.rate())
                .window(1, ChronoUnit.SECONDS)
                .done()
                .withTimeout()
                .duration(limits.timeout().toMillis(), ChronoUnit.MILLIS)
                .done()
                // Calls wait in the executor: the bulkhead's own queue can strand one when the last permit returns.
                .withBulkhead()
                .limit(limits.connections() + limits.queue())
                .queueSize(1)
                .done()
                .build();
        this.calls = registry.timer(Service.NAME + ".origin.calls", "lane", name);
        for (Refusal refusal : Refusal.values()) {
            String reason = refusal.name().toLowerCase(Locale.ROOT);
            refusals.put(refusal, registry.counter(Service.NAME + ".origin.refusals", "lane", name, "reason", reason));
        }
        Gauge.builder(Service.NAME + ".origin.breaker.open", () -> open ? 1 : 0)
                .tag("lane", name)
                .register(registry);
    }

    <T> CompletableFuture<T> submit(Supplier<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable task = () -> {
            // A call that timed out in the queue has been refused, and must not take effect later.
            if (!result.isDone()) {
                result.complete(calls.record(work));
            }
        };
        Futures.whenDone(guard.get(() -> CompletableFuture.runAsync(task, threads)), (done, failure) -> {
            if (failure != null) {
                result.completeExceptionally(explain(failure));
            }
        });
        return result;
    }

    LaneLimits limits() {
        return limits;
    }

    void close() {
        threads.shutdown();
    }

    private Throwable explain(Throwable failure) {
        Refusal refusal = Refusal.of(failure);
        if (refusal == null) {
            return failure;
        }
        requireNonNull(refusals.get(refusal)).increment();
        return new UnavailableException(refusal.message, failure);
    }
}
