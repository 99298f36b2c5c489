package cacheguard.cache.strategy;

import cacheguard.async.EventLoop;
import cacheguard.async.Futures;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.metrics.CacheMetrics;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Replaces old copies in the background, one attempt for a key at a time. */
final class Refresher {

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final CacheMetrics metrics;
    private final EventLoop loop;
    private final Tier path;
    private final Set<String> underWay = ConcurrentHashMap.newKeySet();

    Refresher(CacheMetrics metrics, EventLoop loop, Tier path) {
        this.metrics = metrics;
        this.loop = loop;
        this.path = path;
    }

    void refresh(String key, long minStamp) {
        if (!underWay.add(key)) {
            return;
        }
        metrics.count(CacheEvent.REFRESHES);
        Futures.whenDone(path.read(new Demand(key, minStamp, false)), (found, failure) -> {
            if (failure == null) {
                underWay.remove(key);
            } else {
                metrics.count(CacheEvent.REFRESH_FAILURES);
                Futures.whenDone(loop.after(PAUSE_AFTER_FAILURE), (due, never) -> underWay.remove(key));
            }
        });
    }
}
