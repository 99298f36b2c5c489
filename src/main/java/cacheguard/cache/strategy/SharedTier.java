package cacheguard.cache.strategy;

import cacheguard.async.Time;
import cacheguard.cache.Source;
import cacheguard.cache.store.L2Cache;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Looks in Redis. A failure there is a miss. */
final class SharedTier implements Tier {

    private final L2Cache copies;
    private final Time time;
    private final Tier next;

    SharedTier(L2Cache copies, Time time, Tier next) {
        this.copies = copies;
        this.time = time;
        this.next = next;
    }

    @Override
    public CompletableFuture<Found> read(Demand demand) {
        if (!copies.inUse()) {
            return next.read(demand);
        }
        return copies.get(demand.key())
                .exceptionally(failure -> Optional.empty())
                .thenCompose(held -> held.filter(copy -> demand.metBy(copy, time.millis()))
                        .map(copy -> CompletableFuture.completedFuture(new Found(copy, Source.L2)))
                        .orElseGet(() -> next.read(demand)));
    }
}
