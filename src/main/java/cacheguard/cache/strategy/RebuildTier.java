package cacheguard.cache.strategy;

import cacheguard.async.Time;
import cacheguard.cache.Source;
import cacheguard.cache.breakdown.HolderWait;
import cacheguard.cache.penetration.NullMarkers;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.L2Cache;
import cacheguard.cache.store.L2Cache.Lock;
import cacheguard.cache.store.L2Cache.Look;
import cacheguard.redis.Tokens;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Looks in Redis, and on a miss lets one instance load the key and share the copy, while the others watch for it.
 *
 * <p>The lock only saves work. When Redis fails or the wait ends, the read loads anyway, and stamps keep that right.
 */
final class RebuildTier implements Tier {

    private static final Look ALONE = new Look(Lock.WON, Optional.empty());

    private final Domain domain;
    private final L2Cache copies;
    private final NullMarkers markers;
    private final Infrastructure shared;
    private final Time time;
    private final Tier next;

    RebuildTier(Stores stores, Infrastructure shared, Tier next) {
        this.domain = stores.domain();
        this.copies = stores.l2();
        this.markers = stores.markers();
        this.shared = shared;
        this.time = shared.time();
        this.next = next;
    }

    @Override
    public CompletableFuture<Found> read(Demand demand) {
        if (!copies.inUse()) {
            return next.read(demand);
        }
        CachePolicy policy = domain.policy();
        if (!policy.rebuildLock()) {
            return loadAndShare(demand, Tokens.nextBytes());
        }
        // Nobody waits on a refresh, so it can afford to see the holder out.
        boolean refresh = policy.logicalExpiry() && !demand.acceptsOld();
        Duration patience = refresh ? L2Cache.LOCK_TTL : policy.lockWait();
        return contend(demand, false, Tokens.nextBytes(), new HolderWait(domain.metrics(), shared, patience));
    }

    private CompletableFuture<Found> contend(Demand demand, boolean lockAnyway, byte[] token, HolderWait wait) {
        return copies.lookOrLock(demand.key(), demand.minStamp(), lockAnyway, token)
                .exceptionally(failure -> ALONE)
                .thenCompose(look -> {
                    Optional<Copy> usable = look.copy().filter(copy -> demand.metBy(copy, time.millis()));
                    if (usable.isPresent()) {
                        if (look.lock() == Lock.WON) {
                            copies.unlock(demand.key(), token);
                        }
                        return CompletableFuture.completedFuture(new Found(usable.get(), Source.L2));
                    }
                    return switch (look.lock()) {
                        case WON -> loadAndShare(demand, token);
                        case LOST ->
                            wait.then(
                                    () -> contend(demand, lockAnyway, token, wait), () -> loadAndShare(demand, token));
                        // Redis judges the stamp alone, and this copy is too old or unreadable.
                        case NOT_TRIED -> contend(demand, true, token, wait);
                    };
                });
    }

    private CompletableFuture<Found> loadAndShare(Demand demand, byte[] token) {
        return next.read(demand).whenComplete((found, failure) -> {
            if (failure != null || (found.copy().document() == null && !markers.mayShare())) {
                copies.unlock(demand.key(), token);
            } else {
                copies.store(demand.key(), token, found.copy(), keepMillis(found.copy()));
            }
        });
    }

    private long keepMillis(Copy copy) {
        CachePolicy policy = domain.policy();
        long freshFor = copy.freshUntil() - time.millis();
        boolean outlivesFreshness = policy.logicalExpiry() && copy.document() != null;
        return outlivesFreshness ? Math.max(freshFor, policy.jitteredMillis(policy.l2Retention())) : freshFor;
    }
}
