package cacheguard.ops.caches;

import static java.util.stream.Collectors.toMap;

import cacheguard.cache.Source;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.runtime.CacheState;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One cache on the instance that answered.
 *
 * @param redisName the domain and the version of its type, as the names of its copies in Redis have them
 * @param policy what is in force
 * @param configured what would be without operators' changes
 * @param answers since this instance started, by source
 * @param hitRatio the share of the values answered since then that needed no load; null before the first
 * @param recentHitRatio the same over the last 10 seconds
 * @param contents null for a short-lived domain
 */
record CacheReport(
        String name,
        String strategy,
        String redisName,
        CachePolicy policy,
        CachePolicy configured,
        Map<String, Long> answers,
        @Nullable Double hitRatio,
        @Nullable Double recentHitRatio,
        CacheState.@Nullable Contents contents) {

    static CacheReport of(CacheState cache) {
        return new CacheReport(
                cache.name(),
                cache.rules().protocol().label(),
                cache.redisName(),
                cache.policy(),
                cache.rules().configured(),
                cache.answers().entrySet().stream()
                        .collect(toMap(source -> source.getKey().name().toLowerCase(Locale.ROOT), Map.Entry::getValue)),
                hitRatio(
                        cache.values().getOrDefault(Source.DATABASE, 0L),
                        cache.values().values().stream().reduce(0L, Long::sum)),
                hitRatio(
                        cache.recent().foundInDatabase(), cache.recent().found().total()),
                cache.contents());
    }

    private static @Nullable Double hitRatio(long loaded, long all) {
        return all == 0 ? null : Math.max(0, 1 - (double) loaded / all);
    }
}
