package cacheguard.cache.breakdown;

import cacheguard.async.EventLoop;
import cacheguard.async.Futures;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.metrics.CacheMetrics;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.Demand;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Replaces an old copy behind the answer that served it, one attempt for a key at a time. */
public final class LogicalExpiry {

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final CacheMetrics metrics;
    private final EventLoop loop;
    private final Set<String> underWay = ConcurrentHashMap.newKeySet();

    public LogicalExpiry(CacheMetrics metrics, EventLoop loop) {
        this.metrics = metrics;
        this.loop = loop;
    }

    public void refresh(String key, long minStamp, Function<Demand, CompletableFuture<Copy>> trip) {
        if (!underWay.add(key)) {
            return;
        }
        metrics.count(CacheEvent.REFRESHES);
        Futures.whenDone(trip.apply(new Demand(key, minStamp, false)), (copy, failure) -> {
            if (failure == null) {
                underWay.remove(key);
            } else {
                metrics.count(CacheEvent.REFRESH_FAILURES);
                Futures.whenDone(loop.after(PAUSE_AFTER_FAILURE), (due, never) -> underWay.remove(key));
            }
        });
    }
}
