package cacheguard.ops.checklist;

import cacheguard.UnavailableException;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.Defence;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.cache.runtime.CacheState;
import cacheguard.ops.keys.BigKeys;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Inspects each cache. */
@Singleton
record CacheChecks(CacheAdmin caches, BigKeys bigKeys) {

    private static final double MAX_FILL = 0.8;
    private static final Duration SCAN_TIME = Duration.ofSeconds(1);

    List<Check> inspect() {
        return caches.states().stream()
                .flatMap(cache -> inspect(cache).stream())
                .toList();
    }

    private List<Check> inspect(CacheState cache) {
        CachePolicy policy = cache.policy();
        List<String> off =
                cache.defencesTurnedOff().stream().map(Defence::field).toList();
        List<Check> checks = new ArrayList<>();
        checks.add(Check.of("defences-on", cache.name(), off.isEmpty(), "Turned off by operators: " + off + "."));
        checks.add(Check.of("jitter-on", cache.name(), policy.jitter() > 0, "The jitter is " + policy.jitter() + "."));
        CacheState.Contents contents = cache.contents();
        if (contents != null) {
            checks.add(filter(cache.name(), contents.filter()));
            if (cache.rules().configured().preload() > 0
                    || policy.preload() > 0
                    || !contents.pins().isEmpty()) {
                checks.add(preloaded(cache, contents));
            }
        }
        if (policy.l2()) {
            checks.add(noBigKeys(cache));
        }
        return checks;
    }

    private static Check filter(String cache, CacheState.Filter filter) {
        String detail = filter.ready()
                ? "The filter is " + Math.round(100 * filter.fill()) + "% full, and should be under "
                        + Math.round(100 * MAX_FILL) + "%."
                : "The filter is off or being built.";
        return Check.of("filter-ready", cache, filter.ready() && filter.fill() < MAX_FILL, detail);
    }

    private Check preloaded(CacheState cache, CacheState.Contents contents) {
        List<String> hot = Stream.concat(contents.pins().stream(), cache.recent().found().top(20).stream())
                .distinct()
                .toList();
        long cold = hot.stream().filter(key -> !caches.holds(cache.name(), key)).count();
        boolean ended = contents.preloaded();
        // A few are always between a write and the next read.
        return Check.of(
                "hot-keys-preloaded",
                cache.name(),
                ended && cold * 4 <= hot.size(),
                "The preload has " + (ended ? "" : "not ") + "ended. " + cold + " of " + hot.size()
                        + " pinned and hot keys are not in memory.");
    }

    private Check noBigKeys(CacheState cache) {
        String name = "no-big-keys";
        try {
            BigKeys.Scan scan = bigKeys.scan(cache, SCAN_TIME);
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
