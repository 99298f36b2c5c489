package cacheguard.cache.strategy;

import cacheguard.async.Time;
import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.cache.penetration.NullMarkers;
import cacheguard.cache.store.L1Cache;
import cacheguard.cache.store.L1Copy;
import cacheguard.cache.store.L2Cache;
import java.util.concurrent.CompletableFuture;

/** Keeps in this process what the tiers below find. It looks there first, as a flight may have landed just now. */
final class LocalTier implements Tier {

    private final L1Cache copies;
    private final NullMarkers markers;
    private final L2Cache l2;
    private final Time time;
    private final Tier next;

    LocalTier(Stores stores, Time time, Tier next) {
        this.copies = stores.l1();
        this.markers = stores.markers();
        this.l2 = stores.l2();
        this.time = time;
        this.next = next;
    }

    @Override
    public CompletableFuture<Found> read(Demand demand) {
        L1Copy held = copies.get(demand.key(), demand.minStamp());
        long now = time.nanos();
        if (held != null && !held.expiredAt(now) && (demand.acceptsOld() || !held.oldAt(now))) {
            return CompletableFuture.completedFuture(Found.only(held.answer().document(), Source.L1));
        }
        if (markers.covers(demand.key(), demand.minStamp())) {
            return CompletableFuture.completedFuture(Found.only(null, Source.L1));
        }
        return next.read(demand).thenApply(found -> keep(demand.key(), found));
    }

    private Found keep(String key, Found found) {
        Document document = found.copy().document();
        if (document != null) {
            // A value that is kept neither here nor in Redis costs another load.
            if (!l2.inUse() || !l2.fits(document) || copies.wants(key, document)) {
                copies.put(key, found.copy());
            }
        } else if (found.source() != Source.FILTER) {
            copies.remove(key);
            markers.put(key, found.copy());
        }
        return found;
    }
}
