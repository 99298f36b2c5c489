package cacheguard.cache.runtime;

import cacheguard.cache.avalanche.Preloader;
import cacheguard.cache.avalanche.ViewCounts;
import cacheguard.cache.coherence.Reconciler;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.policy.PolicyRules;
import cacheguard.cache.strategy.StampedCache;
import cacheguard.cache.strategy.Stores;
import org.jspecify.annotations.Nullable;

/**
 * One domain's cache, with all that keeps it.
 *
 * @param upkeep null under cache-aside
 */
record ManagedCache(
        TypedCache<?, ?> cache,
        Domain domain,
        PolicyRules rules,
        @Nullable Upkeep upkeep) {

    /** What a stamped cache has beside its read path. */
    record Upkeep(StampedCache reader, Stores stores, ViewCounts views, Preloader preloader, Reconciler reconciler) {}
}
