package cacheguard.cache.strategy;

import cacheguard.cache.store.BatchedLoader;
import java.util.concurrent.CompletableFuture;

/** Nests the tiers of one stamped cache, in the order in which a read meets them. */
final class ReadPath {

    private final Stores stores;
    private final Infrastructure shared;
    private final Tier full;
    private final Refresher refresher;

    ReadPath(Stores stores, BatchedLoader loader, Infrastructure shared) {
        this.stores = stores;
        this.shared = shared;
        Tier origin = new OriginTier(stores.domain(), loader, shared.index(), stores.markers(), shared.time());
        Tier rebuild = new RebuildTier(stores, shared, origin);
        Tier stepwise = redisBefore(rebuild);
        Tier cached = memoryBefore(demand -> (rebuildLooksFirst() ? rebuild : stepwise).read(demand));
        this.full = new SingleFlight(stores.domain(), cached);
        this.refresher = new Refresher(stores.domain().metrics(), shared.loop(), cached);
    }

    CompletableFuture<Found> read(Demand demand) {
        return full.read(demand);
    }

    /** For a read that may not reach the database. It shares no flight, since its refusal is its own. */
    CompletableFuture<Found> readCached(Demand demand, RuntimeException refusal) {
        return memoryBefore(redisBefore(missed -> CompletableFuture.failedFuture(refusal)))
                .read(demand);
    }

    void refresh(String key, long minStamp) {
        refresher.refresh(key, minStamp);
    }

    /**
     * The lock's script looks for the copy too, which saves a miss one trip unless the shared filter is to be asked in
     * between. In a cluster a hit must not name the lock: that would stall its trip while the slot migrates.
     */
    private boolean rebuildLooksFirst() {
        return stores.domain().policy().rebuildLock()
                && stores.localFilter().ready()
                && !shared.redis().clustered();
    }

    private Tier memoryBefore(Tier rest) {
        return new LocalTier(stores, shared.time(), rest);
    }

    private Tier redisBefore(Tier rest) {
        Tier sharedFilter = new SharedFilterTier(stores.localFilter(), stores.sharedFilter(), rest);
        return new SharedTier(stores.l2(), shared.time(), sharedFilter);
    }
}
