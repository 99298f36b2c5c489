package cacheguard.cache.strategy;

import cacheguard.async.Time;
import cacheguard.cache.Source;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.penetration.NullMarkers;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.cache.store.Copy;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** The end of the read path, where copies are made and stamped. */
final class OriginTier implements Tier {

    private final Domain domain;
    private final BatchedLoader loader;
    private final ChangeIndex index;
    private final NullMarkers markers;
    private final Time time;

    OriginTier(Domain domain, BatchedLoader loader, ChangeIndex index, NullMarkers markers, Time time) {
        this.domain = domain;
        this.loader = loader;
        this.index = index;
        this.markers = markers;
        this.time = time;
    }

    @Override
    public CompletableFuture<Found> read(Demand demand) {
        // Before the read: a change that commits during it must leave this copy unusable.
        long stamp = index.position();
        return loader.load(demand.key()).thenApply(document -> {
            CachePolicy policy = domain.policy();
            Duration ttl = document.isPresent() ? policy.l2Ttl() : markers.ttl();
            Copy copy = new Copy(document.orElse(null), stamp, time.millis() + policy.jitteredMillis(ttl));
            return new Found(copy, Source.DATABASE);
        });
    }
}
