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
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One lane's breaker, rate limit, bulkhead and timeout, in front of one thread for each of its connections. */
final class LaneGuard {

    /** Why a lane gave no result. The names are those of the metric, and the messages are for the caller. */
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

        /** Null for a failure that is the work's own. */
        static @Nullable Refusal of(Throwable failure) {
            if (DatabaseFailures.isLockWait(failure)) {
                return LOCK;
            }
            return DatabaseFailures.isOutage(failure) ? OUTAGE : null;
        }
    }

    private final LaneLimits limits;
    private final Breaker breaker = new Breaker();
    private final FairRate rate;
    private final FairQueue queue;
    private final ExecutorService threads;
    private final ScheduledThreadPoolExecutor timeouts;
    private final Map<Refusal, Counter> refusals = new EnumMap<>(Refusal.class);
    private final Timer calls;

    LaneGuard(String name, LaneLimits limits, MeterRegistry registry) {
        this.limits = limits;
        this.rate = new FairRate(limits.rate(), System.nanoTime());
        this.queue = new FairQueue(limits);
        this.threads = Executors.newFixedThreadPool(limits.connections(), Threads.named("origin-" + name));
        this.timeouts = new ScheduledThreadPoolExecutor(1, Threads.named("origin-timeout-" + name));
        timeouts.setRemoveOnCancelPolicy(true);
        this.calls = registry.timer(Service.NAME + ".origin.calls", "lane", name);
        for (Refusal refusal : Refusal.values()) {
            String reason = refusal.name().toLowerCase(Locale.ROOT);
            refusals.put(refusal, registry.counter(Service.NAME + ".origin.refusals", "lane", name, "reason", reason));
        }
        Gauge.builder(Service.NAME + ".origin.breaker.open", () -> breaker.isOpen() ? 1 : 0)
                .tag("lane", name)
                .register(registry);
    }

    <T> CompletableFuture<T> submit(Requester requester, Supplier<T> work) {
        LaneCall<T> call = new LaneCall<>(requester, work);
        if (threads.isShutdown() || !breaker.admits(call)) {
            refuse(call, Refusal.BREAKER, null);
        } else if (!rate.tryAcquire(requester.client(), call.submitted())) {
            refuse(call, Refusal.RATE, null);
        } else {
            enqueue(call);
        }
        return call.result();
    }

    LaneLimits limits() {
        return limits;
    }

    Breaker breaker() {
        return breaker;
    }

    void close() {
        threads.shutdown();
        timeouts.shutdown();
    }

    private void enqueue(LaneCall<?> call) {
        Future<?> timeout = timeouts.schedule(
                () -> refuse(call, Refusal.TIMEOUT, null), limits.timeout().toNanos(), TimeUnit.NANOSECONDS);
        Futures.whenDone(call.result(), (value, failure) -> timeout.cancel(false));
        queue.add(call);
        dispatch();
        LaneCall<?> shed = queue.shed();
        if (shed != null) {
            rate.giveBack(shed.requester().client());
            refuse(shed, Refusal.BULKHEAD, null);
        }
    }

    private void dispatch() {
        for (LaneCall<?> next = queue.poll(); next != null && !threads.isShutdown(); next = queue.poll()) {
            LaneCall<?> call = next;
            threads.execute(() -> run(call));
        }
    }

    private <T> void run(LaneCall<T> call) {
        // Behind a long queue, every call would otherwise start only to be cancelled.
        if (System.nanoTime() - call.submitted() > limits.timeout().toNanos() / 4 * 3) {
            release(call);
            refuse(call, Refusal.TIMEOUT, null);
            return;
        }
        CompletableFuture<T> outcome = CompletableFuture.supplyAsync(() -> calls.record(call::run), Runnable::run);
        Futures.whenDone(outcome, (value, failure) -> {
            Refusal refusal = failure == null ? null : Refusal.of(failure);
            String row = call.requester().row();
            if (refusal == Refusal.LOCK && row != null) {
                // They have been waiting for the same lock.
                queue.removeAllFor(row).forEach(waiting -> refuse(waiting, Refusal.LOCK, null));
            }
            release(call);
            if (refusal != null) {
                refuse(call, refusal, failure);
            } else if (call.decide()) {
                if (failure == null || call.connected()) {
                    breaker.answered(call);
                } else {
                    breaker.learntNothing(call);
                }
                call.answer(outcome);
            }
        });
    }

    private void release(LaneCall<?> call) {
        queue.finish(call);
        dispatch();
    }

    private void refuse(LaneCall<?> call, Refusal refusal, @Nullable Throwable cause) {
        if (!call.decide()) {
            return;
        }
        switch (refusal) {
            case TIMEOUT -> {
                queue.remove(call);
                call.cancel();
                breaker.timedOut(call);
            }
            case OUTAGE -> breaker.failed(call);
            case LOCK -> breaker.answered(call);
            case BREAKER, RATE, BULKHEAD -> breaker.learntNothing(call);
        }
        requireNonNull(refusals.get(refusal)).increment();
        call.result().completeExceptionally(new UnavailableException(refusal.message, cause));
    }
}
