package cacheguard.cache.breakdown;

import static java.util.concurrent.CompletableFuture.completedFuture;

import cacheguard.async.EventLoop;
import cacheguard.async.Time;
import cacheguard.cache.avalanche.Jitter;
import cacheguard.cache.penetration.NullMarkers;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.Demand;
import cacheguard.cache.store.L2Cache;
import cacheguard.cache.store.L2Cache.Lock;
import cacheguard.cache.store.L2Cache.Look;
import cacheguard.redis.Tokens;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Looks in Redis, and on a miss lets one instance load the key and share the copy, while the others watch for it.
 *
 * <p>The lock only saves work. When Redis fails or the wait ends, the read loads anyway, and stamps keep that right.
 */
public record RebuildLock(Domain domain, L2Cache l2, NullMarkers markers, EventLoop loop, Time time) {

    private static final Look ALONE = new Look(Lock.WON, Optional.empty());

    /** One read's turn at the lock. */
    @SuppressWarnings("ArrayRecordComponent") // Turns are never compared.
    private record Turn(Demand demand, byte[] token, Supplier<CompletableFuture<Copy>> load) {}

    public CompletableFuture<Copy> loadOnce(Demand demand, Supplier<CompletableFuture<Copy>> load) {
        if (!l2.inUse()) {
            return load.get();
        }
        CachePolicy policy = domain.policy();
        Turn turn = new Turn(demand, Tokens.nextBytes(), load);
        if (!policy.rebuildLock()) {
            return loadAndShare(turn);
        }
        // Nobody waits on a refresh, so it can afford to see the holder out.
        boolean refresh = policy.logicalExpiry() && !demand.acceptsOld();
        return contend(
                turn,
                false,
                new HolderWait(domain.metrics(), loop, time, refresh ? L2Cache.LOCK_TTL : policy.lockWait()));
    }

    private CompletableFuture<Copy> contend(Turn turn, boolean lockAnyway, HolderWait wait) {
        Demand demand = turn.demand;
        return l2.lookOrLock(demand.key(), demand.minStamp(), lockAnyway, turn.token)
                .exceptionally(failure -> ALONE)
                .thenCompose(look -> {
                    Optional<Copy> usable = look.copy().filter(copy -> demand.metBy(copy, time.millis()));
                    if (usable.isPresent()) {
                        if (look.lock() == Lock.WON) {
                            l2.unlock(demand.key(), turn.token);
                        }
                        return completedFuture(usable.get());
                    }
                    return switch (look.lock()) {
                        case WON -> loadAndShare(turn);
                        case LOST -> wait.then(() -> contend(turn, lockAnyway, wait), () -> loadAndShare(turn));
                        // Redis judges the stamp alone, and this copy is too old or unreadable.
                        case NOT_TRIED -> contend(turn, true, wait);
                    };
                });
    }

    private CompletableFuture<Copy> loadAndShare(Turn turn) {
        return turn.load.get().whenComplete((copy, failure) -> {
            if (failure != null || (copy.document() == null && !markers.mayShare())) {
                l2.unlock(turn.demand.key(), turn.token);
            } else {
                l2.store(turn.demand.key(), turn.token, copy, keepMillis(copy));
            }
        });
    }

    private long keepMillis(Copy copy) {
        CachePolicy policy = domain.policy();
        long freshFor = copy.freshUntil() - time.millis();
        boolean outlivesFreshness = policy.logicalExpiry() && copy.document() != null;
        return outlivesFreshness ? Math.max(freshFor, Jitter.millis(policy.l2Retention(), policy)) : freshFor;
    }
}
