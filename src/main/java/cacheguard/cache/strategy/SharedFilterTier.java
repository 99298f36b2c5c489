package cacheguard.cache.strategy;

import cacheguard.cache.Source;
import cacheguard.cache.penetration.LocalBloomFilter;
import cacheguard.cache.penetration.RedisBloomFilter;
import java.util.concurrent.CompletableFuture;

/** Asks RedisBloom while this process has no filter of its own. Once it has, a second opinion is not worth a trip. */
final class SharedFilterTier implements Tier {

    private final LocalBloomFilter local;
    private final RedisBloomFilter shared;
    private final Tier next;

    SharedFilterTier(LocalBloomFilter local, RedisBloomFilter shared, Tier next) {
        this.local = local;
        this.shared = shared;
        this.next = next;
    }

    @Override
    public CompletableFuture<Found> read(Demand demand) {
        if (local.ready()) {
            return next.read(demand);
        }
        return shared.rulesOut(demand.key())
                .thenCompose(absent -> absent
                        ? CompletableFuture.completedFuture(Found.only(null, Source.FILTER))
                        : next.read(demand));
    }
}
