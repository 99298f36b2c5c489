package cacheguard.ops.checklist;

import cacheguard.UnavailableException;
import cacheguard.cache.penetration.LocalBloomFilter;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.Defence;
import cacheguard.cache.runtime.ManagedCache;
import cacheguard.cache.runtime.Upkeep;
import cacheguard.cache.strategy.Stores;
import cacheguard.ops.keys.BigKeys;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Inspects one cache. */
@Singleton
class CacheChecks {

    private static final double MAX_FILL = 0.8;
    private static final Duration SCAN_TIME = Duration.ofSeconds(1);

    private final BigKeys bigKeys;

    CacheChecks(BigKeys bigKeys) {
        this.bigKeys = bigKeys;
    }

    List<Check> inspect(ManagedCache cache) {
        CachePolicy policy = cache.domain().policy();
        List<String> off =
                cache.defencesTurnedOff().stream().map(Defence::field).toList();
        List<Check> checks = new ArrayList<>();
        checks.add(Check.of("defences-on", cache.name(), off.isEmpty(), "Turned off by operators: " + off + "."));
        checks.add(Check.of("jitter-on", cache.name(), policy.jitter() > 0, "The jitter is " + policy.jitter() + "."));
        cache.upkeep().ifPresent(upkeep -> {
            checks.add(filter(cache.name(), upkeep.stores()));
            if (cache.rules().configured().preload() > 0
                    || policy.preload() > 0
                    || !upkeep.preloader().pins().isEmpty()) {
                checks.add(preloaded(cache.name(), upkeep));
            }
        });
        if (policy.l2()) {
            checks.add(noBigKeys(cache));
        }
        return checks;
    }

    private static Check filter(String cache, Stores stores) {
        LocalBloomFilter filter = stores.localFilter();
        String detail = filter.ready()
                ? "The filter is " + Math.round(100 * filter.fill()) + "% full, and should be under "
                        + Math.round(100 * MAX_FILL) + "%."
                : "The filter is off or being built.";
        return Check.of("filter-ready", cache, filter.ready() && filter.fill() < MAX_FILL, detail);
    }

    private static Check preloaded(String cache, Upkeep upkeep) {
        Stores stores = upkeep.stores();
        List<String> hot = Stream.concat(
                        upkeep.preloader().pins().stream(), stores.domain().traffic().recent().found().top(20).stream())
                .distinct()
                .toList();
        long cold = hot.stream()
                .filter(key -> {
                    long lastChange = stores.changes().lastChange(key);
                    return stores.l1().get(key, lastChange) == null
                            && !stores.markers().covers(key, lastChange)
                            && !stores.localFilter().rulesOut(key);
                })
                .count();
        boolean ended = upkeep.preloader().upToDate();
        // A few are always between a write and the next read.
        return Check.of(
                "hot-keys-preloaded",
                cache,
                ended && cold * 4 <= hot.size(),
                "The preload has " + (ended ? "" : "not ") + "ended. " + cold + " of " + hot.size()
                        + " pinned and hot keys are not in memory.");
    }

    private Check noBigKeys(ManagedCache cache) {
        String name = "no-big-keys";
        try {
            BigKeys.Scan scan = bigKeys.scan(cache.domain(), SCAN_TIME);
            long oversized =
                    scan.items().stream().filter(BigKeys.BigKey::oversized).count();
            return Check.of(
                    name,
                    cache.name(),
                    oversized == 0,
                    oversized + " of " + (scan.complete() ? "all " : "the first ") + scan.scanned()
                            + " copies in Redis are larger than maxEntrySize.");
        } catch (UnavailableException away) {
            return Check.unknown(name, cache.name(), away);
        }
    }
}
