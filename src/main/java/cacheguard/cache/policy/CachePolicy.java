package cacheguard.cache.policy;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** The settings in force for one domain. {@link DomainConfig} describes each; sizes are in bytes. */
@RegisterForReflection
public record CachePolicy(
        boolean l1,
        @DurationText Duration l1Ttl,
        long l1Size,
        boolean l2,
        @DurationText Duration l2Ttl,
        boolean logicalExpiry,
        @DurationText Duration l2Retention,
        long maxEntrySize,
        double jitter,
        boolean serveStale,
        boolean singleFlight,
        boolean rebuildLock,
        @DurationText Duration lockWait,
        boolean filter,
        boolean sharedFilter,
        long expectedKeys,
        double falsePositiveRate,
        long filterSize,
        boolean nullMarkers,
        @DurationText Duration nullTtl,
        @DurationText Duration nullMaxTtl,
        int nullLimit,
        boolean clientLimit,
        int preload) {

    public static CachePolicy of(DomainConfig config) {
        return new CachePolicy(
                config.l1(),
                config.l1Ttl(),
                config.l1Size().asLongValue(),
                config.l2(),
                config.l2Ttl(),
                config.logicalExpiry(),
                config.l2Retention(),
                config.maxEntrySize().asLongValue(),
                config.jitter(),
                config.serveStale(),
                config.singleFlight(),
                config.rebuildLock(),
                config.lockWait(),
                config.filter(),
                config.sharedFilter(),
                config.expectedKeys(),
                config.falsePositiveRate(),
                config.filterSize().asLongValue(),
                config.nullMarkers(),
                config.nullTtl(),
                config.nullMaxTtl(),
                config.nullLimit(),
                config.clientLimit(),
                config.preload());
    }

    /** Jitter only shortens, so that each TTL stays an upper bound. */
    public long jitteredMillis(Duration ttl) {
        return Math.max(1, (long)
                (ttl.toMillis() * (1 - jitter * ThreadLocalRandom.current().nextDouble())));
    }
}
