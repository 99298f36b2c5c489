package cacheguard.cache.avalanche;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.Source;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.Demand;
import cacheguard.cache.store.L1Copy;
import cacheguard.cache.strategy.Stores;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** Answers from the copies that are held when the database cannot, for a domain whose policy allows that. */
public record StaleAnswers(Stores stores) {

    /** Nothing says whether a copy is still current, so the answer is marked stale. */
    public CompletableFuture<Copy> withoutLease(
            String key, BiFunction<Demand, RuntimeException, CompletableFuture<Copy>> fromRedis) {
        UnavailableException refusal = new UnavailableException("The database cannot be reached.", null);
        if (!stores.domain().policy().serveStale()) {
            return failedFuture(refusal);
        }
        Copy held = stores.held(key);
        CompletableFuture<Copy> found = held != null
                ? completedFuture(held)
                : fromRedis.apply(new Demand(key, stores.changes().lastChange(key), true), refusal);
        return found.thenCompose(copy -> copy.stamp() >= stores.index().lastChange(copy.dependencies())
                ? completedFuture(copy.from(Source.STALE))
                : failedFuture(refusal));
    }

    /** A copy past its TTL is still known to be current, which beats a refusal. */
    public CompletableFuture<Copy> insteadOf(Throwable failure, Demand demand) {
        L1Copy expired = stores.l1().get(demand.key(), demand.minStamp());
        return expired != null
                        && Futures.cause(failure) instanceof UnavailableException
                        && stores.domain().policy().serveStale()
                ? completedFuture(expired.copy())
                : failedFuture(failure);
    }
}
