package cacheguard.cache.breakdown;

import cacheguard.async.EventLoop;
import cacheguard.async.Time;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.metrics.CacheMetrics;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** One read's bounded wait for a load that another holds the lock for. It looks ever less often. */
public final class HolderWait {

    private static final Duration STEP = Duration.ofMillis(2);

    private final CacheMetrics metrics;
    private final EventLoop loop;
    private final Time time;
    private final long deadline;
    private int pauses;

    public HolderWait(CacheMetrics metrics, EventLoop loop, Time time, Duration patience) {
        this.metrics = metrics;
        this.loop = loop;
        this.time = time;
        this.deadline = time.nanos() + patience.toNanos();
    }

    /** Looks again after a pause, or goes on alone once the time is up. */
    public <T> CompletableFuture<T> then(
            Supplier<CompletableFuture<T>> lookAgain, Supplier<CompletableFuture<T>> alone) {
        if (++pauses == 1) {
            metrics.count(CacheEvent.LOCK_WAITS);
        }
        if (time.nanos() - deadline >= 0) {
            metrics.count(CacheEvent.LOCK_TIMEOUTS);
            return alone.get();
        }
        return loop.after(STEP.multipliedBy(pauses)).thenCompose(due -> lookAgain.get());
    }
}
