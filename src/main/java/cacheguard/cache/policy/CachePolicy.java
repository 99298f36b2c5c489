package cacheguard.cache.policy;

import cacheguard.cache.policy.CachesConfig.DomainConfig;
import cacheguard.cache.strategy.Strategy;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Duration;

/** The settings in force for one domain. {@link DomainConfig} describes each; sizes are in bytes. */
@RegisterForReflection
public record CachePolicy(
        boolean l1,
        @DurationText Duration l1Ttl,
        @SizeText long l1Size,
        boolean l2,
        @DurationText Duration l2Ttl,
        boolean logicalExpiry,
        @DurationText Duration l2Retention,
        @SizeText long maxEntrySize,
        double jitter,
        boolean serveStale,
        boolean singleFlight,
        boolean rebuildLock,
        @DurationText Duration lockWait,
        boolean filter,
        boolean sharedFilter,
        long expectedKeys,
        double falsePositiveRate,
        @SizeText long filterSize,
        boolean nullMarkers,
        @DurationText Duration nullTtl,
        @DurationText Duration nullMaxTtl,
        int nullLimit,
        boolean clientLimit,
        int preload) {

    /** The presets of the four strategies stand here. */
    public static CachePolicy of(DomainConfig config, Strategy strategy) {
        boolean hot = strategy == Strategy.LOGICAL_EXPIRY;
        boolean inProcess = strategy == Strategy.BROADCAST;
        return new CachePolicy(
                config.l1(),
                config.l1Ttl().orElse(Duration.ofMinutes(inProcess ? 60 : 5)),
                config.l1Size().asLongValue(),
                config.l2().orElse(!inProcess),
                config.l2Ttl().orElse(strategy == Strategy.CACHE_ASIDE ? PolicyRules.SHORT_LIFE : Duration.ofHours(1)),
                config.logicalExpiry().orElse(hot),
                config.l2Retention(),
                config.maxEntrySize().asLongValue(),
                config.jitter(),
                config.serveStale().orElse(hot || inProcess),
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
                config.preload().orElse(hot ? 10_000 : inProcess ? 1000 : 0));
    }
}
