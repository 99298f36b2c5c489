package cacheguard.ops.caches;

import static java.util.stream.Collectors.toMap;

import cacheguard.cache.Source;
import cacheguard.cache.metrics.Activity;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.metrics.CacheMetrics;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.DurationText;
import cacheguard.cache.runtime.ManagedCache;
import cacheguard.cache.runtime.Upkeep;
import cacheguard.cache.strategy.Stores;
import com.google.common.base.CaseFormat;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cache on the instance that answered.
 *
 * @param policy what is in force
 * @param configured what would be without operators' changes
 * @param answers since this instance started, by source
 * @param hitRatio the share of the values answered since then that needed no load; null before the first
 * @param recentHitRatio the same over the last 10 seconds
 * @param contents null for a short-lived domain
 */
public record CacheReport(
        String name,
        String strategy,
        CachePolicy policy,
        CachePolicy configured,
        Map<String, Long> answers,
        @Nullable Double hitRatio,
        @Nullable Double recentHitRatio,
        @Nullable Contents contents) {

    /** What a stamped cache holds. */
    public record Contents(
            long l1Entries,
            long l1Bytes,
            long nullMarkers,
            @DurationText Duration nullTtl,
            Filter filter,
            boolean preloaded,
            List<String> pins) {}

    /**
     * The Bloom filters.
     *
     * @param shared the state of the one in Redis
     */
    public record Filter(boolean ready, double fill, long falsePositives, String shared) {}

    static CacheReport of(ManagedCache cache) {
        CacheMetrics metrics = cache.domain().metrics();
        Activity recent = cache.domain().traffic().recent();
        return new CacheReport(
                cache.name(),
                label(cache.rules().strategy()),
                cache.domain().policy(),
                cache.rules().configured(),
                Stream.of(Source.values()).collect(toMap(CacheReport::label, metrics::total)),
                hitRatio(
                        metrics.found(Source.DATABASE),
                        Stream.of(Source.values()).mapToLong(metrics::found).sum()),
                hitRatio(recent.foundInDatabase(), recent.found().total()),
                cache.upkeep().map(CacheReport::contents).orElse(null));
    }

    private static Contents contents(Upkeep upkeep) {
        Stores stores = upkeep.stores();
        Filter filter = new Filter(
                stores.localFilter().ready(),
                stores.localFilter().fill(),
                stores.domain().metrics().total(CacheEvent.FALSE_POSITIVES),
                label(stores.sharedFilter().status()));
        return new Contents(
                stores.l1().size(),
                stores.l1().bytes(),
                stores.markers().size(),
                stores.markers().ttl(),
                filter,
                upkeep.preloader().upToDate(),
                upkeep.preloader().pins());
    }

    private static @Nullable Double hitRatio(long loaded, long all) {
        return all == 0 ? null : Math.max(0, 1 - (double) loaded / all);
    }

    private static String label(Enum<?> constant) {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, constant.name());
    }
}
