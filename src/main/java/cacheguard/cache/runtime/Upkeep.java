package cacheguard.cache.runtime;

import cacheguard.cache.avalanche.Preloader;
import cacheguard.cache.avalanche.ViewCounts;
import cacheguard.cache.coherence.Reconciler;
import cacheguard.cache.strategy.Stores;

/** What a stamped cache has beside its read path. */
public record Upkeep(Stores stores, ViewCounts views, Preloader preloader, Reconciler reconciler) {}
