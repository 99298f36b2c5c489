package cacheguard.cache.runtime;

import cacheguard.cache.Source;
import cacheguard.cache.avalanche.Preloader;
import cacheguard.cache.metrics.Activity;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.Defence;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.policy.DurationText;
import cacheguard.cache.policy.PolicyRules;
import cacheguard.cache.strategy.Stores;
import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cache on this instance, at one moment.
 *
 * @param redisName what the names of its copies in Redis are made from
 * @param answers since this instance started
 * @param values those of the answers that had a value
 * @param events since this instance started
 * @param recent the last 10 seconds
 * @param contents null for a short-lived domain
 */
public record CacheState(
        String name,
        String redisName,
        PolicyRules rules,
        CachePolicy policy,
        Map<Source, Long> answers,
        Map<Source, Long> values,
        Map<CacheEvent, Long> events,
        Activity recent,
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

    static CacheState of(ManagedCache cache) {
        Domain domain = cache.domain();
        List<Source> sources = List.of(Source.values());
        return new CacheState(
                domain.name(),
                domain.versionedName(),
                cache.rules(),
                domain.policy(),
                Maps.toMap(sources, domain.metrics()::total),
                Maps.toMap(sources, domain.metrics()::found),
                Maps.toMap(List.of(CacheEvent.values()), domain.metrics()::total),
                domain.traffic().recent(),
                cache.upkeep() == null
                        ? null
                        : contents(cache.upkeep().stores(), cache.upkeep().preloader()));
    }

    /** The defences that the configuration turns on, and that an operator has turned off since. */
    public List<Defence> defencesTurnedOff() {
        return Stream.of(Defence.values())
                .filter(defence -> defence.appliesTo(rules.protocol()))
                .filter(defence -> defence.onIn(rules.configured()) && !defence.onIn(policy))
                .toList();
    }

    private static Contents contents(Stores stores, Preloader preloader) {
        Filter filter = new Filter(
                stores.localFilter().ready(),
                stores.localFilter().fill(),
                stores.domain().metrics().total(CacheEvent.FALSE_POSITIVES),
                stores.redisFilter().status().name().toLowerCase(Locale.ROOT));
        return new Contents(
                stores.l1().size(),
                stores.l1().bytes(),
                stores.markers().size(),
                stores.markers().ttl(),
                filter,
                preloader.upToDate(),
                preloader.pins());
    }
}
