package cacheguard.cache.strategy;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.Answer;
import cacheguard.cache.Client;
import cacheguard.cache.ClientLimitException;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.Source;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.cache.store.L1Copy;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The cache of a domain under the change log.
 *
 * <p>No copy is trusted for being present. A read first checks the lease, then takes the key's last change, and accepts
 * only a copy whose stamp covers it. That one rule stands in for deleting keys, which loses races and messages.
 */
public final class StampedCache implements GuardedCache {

    private static final Answer RULED_OUT = new Answer(null, Source.FILTER);
    private static final Answer MARKED_ABSENT = new Answer(null, Source.L1);

    private final Domain domain;
    private final Infrastructure shared;
    private final Stores stores;
    private final ReadPath path;

    public StampedCache(Domain domain, BatchedLoader loader, Infrastructure shared) {
        this.domain = domain;
        this.shared = shared;
        this.stores = Stores.open(domain, shared);
        this.path = new ReadPath(stores, loader, shared);
    }

    @Override
    public @Nullable Answer peek(String key) {
        long now = shared.time().nanos();
        Answer answer = shared.coherence().leaseHeldAt(now) ? fromMemory(key, now) : null;
        if (answer != null) {
            domain.traffic().answered(key, answer);
        }
        return answer;
    }

    @Override
    public CompletableFuture<Answer> get(String key, Client client) {
        return domain.traffic().watch(key, shared.clients().unlessBlocked(client, () -> read(key, client)));
    }

    @Override
    public Uni<Void> evict(Collection<String> keys) {
        return shared.invalidations().evict(domain.name(), keys);
    }

    /** Brings the keys into the cache, without counting them as answers. */
    public CompletableFuture<List<Answer>> warm(List<String> keys) {
        keys.forEach(stores.l1()::expect);
        return Futures.all(keys.stream().map(key -> read(key, Client.INTERNAL)).toList());
    }

    public Stores stores() {
        return stores;
    }

    private CompletableFuture<Answer> read(String key, Client client) {
        if (shared.coherence().leaseHeldAt(shared.time().nanos())) {
            return readCurrent(key, client);
        }
        return shared.coherence()
                .renewLease()
                .thenCompose(renewed -> renewed ? readCurrent(key, client) : readStale(key));
    }

    private @Nullable Answer fromMemory(String key, long now) {
        long minStamp = stores.changes().lastChange(key);
        L1Copy copy = stores.l1().get(key, minStamp);
        if (copy != null && !copy.expiredAt(now)) {
            if (copy.oldAt(now)) {
                path.refresh(key, minStamp);
            }
            return copy.answer();
        }
        if (stores.localFilter().rulesOut(key)) {
            return RULED_OUT;
        }
        return stores.markers().covers(key, minStamp) ? MARKED_ABSENT : null;
    }

    private CompletableFuture<Answer> readCurrent(String key, Client client) {
        Answer known = fromMemory(key, shared.time().nanos());
        if (known != null) {
            return CompletableFuture.completedFuture(known);
        }
        Demand demand = new Demand(
                key, stores.changes().lastChange(key), domain.policy().logicalExpiry());
        Duration barred = domain.policy().clientLimit() ? shared.clients().barredFor(client) : null;
        CompletableFuture<Found> found =
                barred == null ? path.read(demand) : path.readCached(demand, new ClientLimitException(barred));
        return found.thenApply(result -> settle(demand, result, client))
                .exceptionallyCompose(failure -> recover(demand, Futures.cause(failure)));
    }

    private Answer settle(Demand demand, Found found, Client client) {
        if (found.source() == Source.DATABASE && found.copy().document() == null) {
            if (stores.localFilter().ready()) {
                domain.metrics().count(CacheEvent.FALSE_POSITIVES);
            }
            shared.clients().suspect(client);
            if (domain.policy().clientLimit()) {
                shared.clients().foundNothing(client);
            }
        } else if (demand.acceptsOld() && !found.copy().freshAt(shared.time().millis())) {
            path.refresh(demand.key(), demand.minStamp());
        }
        return new Answer(found.copy().document(), found.source());
    }

    /** A copy past its TTL is still known to be current, which beats a refusal. */
    private CompletableFuture<Answer> recover(Demand demand, Throwable failure) {
        L1Copy expired = stores.l1().get(demand.key(), demand.minStamp());
        if (expired != null
                && failure instanceof UnavailableException
                && domain.policy().serveStale()) {
            return CompletableFuture.completedFuture(expired.answer());
        }
        return CompletableFuture.failedFuture(failure);
    }

    private CompletableFuture<Answer> readStale(String key) {
        UnavailableException refusal = new UnavailableException("The database cannot be reached.", null);
        if (!domain.policy().serveStale()) {
            return CompletableFuture.failedFuture(refusal);
        }
        long minStamp = stores.changes().lastChange(key);
        L1Copy copy = stores.l1().get(key, minStamp);
        if (copy != null || stores.localFilter().rulesOut(key)) {
            return CompletableFuture.completedFuture(
                    new Answer(copy == null ? null : copy.answer().document(), Source.STALE));
        }
        return path.readCached(new Demand(key, minStamp, true), refusal)
                .thenApply(found -> new Answer(found.copy().document(), Source.STALE));
    }
}
