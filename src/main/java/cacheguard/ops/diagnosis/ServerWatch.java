package cacheguard.ops.diagnosis;

import cacheguard.Service;
import cacheguard.async.Time;
import cacheguard.cache.coherence.SyncConfig;
import cacheguard.cache.metrics.Window;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.redis.RedisLink;
import com.google.common.math.Quantiles;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Looks at both servers each second, through this process's own meters, so that it works when they do not. */
@Singleton
class ServerWatch {

    /**
     * How Redis and PostgreSQL treated this instance over the window.
     *
     * @param redisLost whether its breaker was open at any time
     * @param databaseLost whether a sync failed at any time
     * @param syncDelay how much longer than its interval the sync lagged, on average
     * @param refusals calls that the database guard refused or gave up on
     * @param slowestLane the longest mean duration of a call, among the lanes that were busy
     */
    record Servers(
            boolean redisLost,
            long redisFailures,
            boolean databaseLost,
            Duration syncDelay,
            long refusals,
            Duration slowestLane) {}

    /** The lanes whose calls are meant to be quick. */
    private static final List<String> LANES = List.of("load", "search", "write", "critical");

    /** A lane that worked less than this has too few calls for their mean to say anything. */
    private static final Duration BUSY = Duration.ofSeconds(2);

    private record Calls(long count, double nanos) {}

    /** The counters are totals since the start. */
    private record Reading(
            boolean redisUp,
            boolean databaseUp,
            double lagSeconds,
            double redisFailures,
            double refusals,
            List<Calls> lanes) {}

    private final Window<Reading> window = new Window<>();
    private final MeterRegistry registry;
    private final CacheAdmin caches;
    private final RedisLink redis;
    private final Time time;
    private final Duration syncInterval;

    ServerWatch(MeterRegistry registry, CacheAdmin caches, RedisLink redis, Time time, SyncConfig sync) {
        this.registry = registry;
        this.caches = caches;
        this.redis = redis;
        this.time = time;
        this.syncInterval = sync.interval();
    }

    Servers recent() {
        List<Reading> readings = read();
        Reading first = readings.get(0);
        Reading last = readings.get(readings.size() - 1);
        // The median, so that one pause of this process is not held against the database.
        double lag = Quantiles.median()
                .compute(readings.stream().map(Reading::lagSeconds).toList());
        Duration slowestLane = IntStream.range(0, LANES.size())
                .mapToObj(lane -> meanIfBusy(first.lanes.get(lane), last.lanes.get(lane)))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return new Servers(
                !readings.stream().allMatch(Reading::redisUp),
                (long) (last.redisFailures - first.redisFailures),
                !readings.stream().allMatch(Reading::databaseUp),
                Duration.ofMillis(Math.max(0, (long) (lag * 1000) - syncInterval.toMillis())),
                (long) (last.refusals - first.refusals),
                slowestLane);
    }

    @Scheduled(every = "1s", delayed = "1s")
    void tick() {
        read();
    }

    private synchronized List<Reading> read() {
        List<Calls> lanes = LANES.stream()
                .map(lane -> registry.get(Service.NAME + ".origin.calls")
                        .tag("lane", lane)
                        .timer())
                .map(timer -> new Calls(timer.count(), timer.totalTime(TimeUnit.NANOSECONDS)))
                .toList();
        Reading reading = new Reading(
                redis.available(),
                caches.sync().databaseReachable(),
                registry.get(Service.NAME + ".sync.lag").gauge().value(),
                total(Service.NAME + ".redis.failures"),
                total(Service.NAME + ".origin.refusals"),
                lanes);
        return window.add(time.nanos(), reading);
    }

    private double total(String counter) {
        return registry.get(counter).counters().stream()
                .mapToDouble(Counter::count)
                .sum();
    }

    private static Duration meanIfBusy(Calls before, Calls after) {
        Duration spent = Duration.ofNanos((long) (after.nanos - before.nanos));
        return spent.compareTo(BUSY) < 0 ? Duration.ZERO : spent.dividedBy(Math.max(1, after.count - before.count));
    }
}
