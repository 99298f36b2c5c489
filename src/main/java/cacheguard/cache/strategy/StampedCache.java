package cacheguard.cache.strategy;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import cacheguard.async.EventLoop;
import cacheguard.async.Time;
import cacheguard.cache.Client;
import cacheguard.cache.ClientLimitException;
import cacheguard.cache.Dependency;
import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.cache.avalanche.Jitter;
import cacheguard.cache.avalanche.StaleAnswers;
import cacheguard.cache.breakdown.LogicalExpiry;
import cacheguard.cache.breakdown.RebuildLock;
import cacheguard.cache.breakdown.SingleFlight;
import cacheguard.cache.coherence.Coherence;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.penetration.ClientLimit;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.Demand;
import cacheguard.cache.store.L1Copy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A whole read, from top to bottom, for every strategy but cache-aside. The first step that knows the answer ends it.
 *
 * <p>No copy is trusted for being present. A read first checks the lease, then takes the key's last change, and accepts
 * only a copy whose stamp covers it. That one rule stands in for deleting keys, which loses races and messages.
 */
public final class StampedCache implements CacheReader {

    private static final Copy RULED_OUT = Copy.unstamped(null, Source.FILTER);
    private static final Copy MARKED_ABSENT = Copy.unstamped(null, Source.L1);

    private final Domain domain;
    private final Stores stores;
    private final Coherence coherence;
    private final ClientLimit clientLimit;
    private final SingleFlight singleFlight = new SingleFlight();
    private final RebuildLock rebuildLock;
    private final LogicalExpiry logicalExpiry;
    private final StaleAnswers staleAnswers;
    private final BatchedLoader loader;
    private final Time time;

    public StampedCache(
            Stores stores,
            BatchedLoader loader,
            Coherence coherence,
            ClientLimit clientLimit,
            EventLoop loop,
            Time time) {
        this.domain = stores.domain();
        this.stores = stores;
        this.coherence = coherence;
        this.clientLimit = clientLimit;
        this.rebuildLock = new RebuildLock(domain, stores.l2(), stores.markers(), loop, time);
        this.logicalExpiry = new LogicalExpiry(domain.metrics(), loop);
        this.staleAnswers = new StaleAnswers(stores);
        this.loader = loader;
        this.time = time;
    }

    /** A hit is this call and no more: no other thread, and nothing serialised. */
    @Override
    public @Nullable Copy peek(String key) {
        long now = time.nanos();
        return coherence.leaseHeldAt(now) ? fromMemory(key, stores.changes().lastChange(key), true, now) : null;
    }

    /** Step 1: without a lease, this instance may have missed a change. */
    @Override
    public CompletableFuture<Copy> read(String key, Client client) {
        if (coherence.leaseHeldAt(time.nanos())) {
            return withLease(key, client);
        }
        return coherence
                .renewLease()
                .thenCompose(renewed ->
                        renewed ? withLease(key, client) : staleAnswers.withoutLease(key, this::fromCachesOnly));
    }

    /** Brings a key into the cache. */
    public CompletableFuture<Copy> warm(String key) {
        stores.l1().expect(key);
        return read(key, Client.INTERNAL);
    }

    /** Returns a test, quicker than a peek, that a key which memory now has a value for is unchanged since. */
    Predicate<String> stillExists(String key) {
        Copy known = peek(key);
        if (known == null || known.document() == null) {
            return same -> false;
        }
        long stamp = known.stamp();
        List<Dependency> dependencies = known.dependencies();
        return same -> coherence.leaseHeldAt(time.nanos())
                && stamp
                        >= Math.max(
                                stores.changes().lastChange(same),
                                stores.index().lastChange(dependencies));
    }

    public Stores stores() {
        return stores;
    }

    /** Step 2: the key's last change decides which copies will do. */
    private CompletableFuture<Copy> withLease(String key, Client client) {
        Demand demand = new Demand(
                key, stores.changes().lastChange(key), domain.policy().logicalExpiry());
        long position = stores.index().position();
        return admit(demand, client)
                // Only the value tells what it depends on. If that has changed, any copy made from now on will do.
                .thenCompose(copy -> copy.stamp()
                                >= Math.min(position, stores.index().lastChange(copy.dependencies()))
                        ? completedFuture(copy)
                        : admit(new Demand(key, Math.max(position, demand.minStamp()), demand.acceptsOld()), client))
                .thenApply(copy -> afterRead(demand, copy, client))
                .exceptionallyCompose(failure -> staleAnswers.insteadOf(failure, demand));
    }

    /** Step 3: a client that reads too many absent keys gets no load (penetration). The others share one (breakdown). */
    private CompletableFuture<Copy> admit(Demand demand, Client client) {
        Duration barred = domain.policy().clientLimit() ? clientLimit.barredFor(client) : null;
        if (barred != null) {
            return fromCachesOnly(demand, new ClientLimitException(barred));
        }
        return domain.policy().singleFlight() ? singleFlight.join(demand, this::fetch) : fetch(demand);
    }

    /** Step 4: memory, since a flight may have landed just now, then Redis, then the database under the lock. */
    private CompletableFuture<Copy> fetch(Demand demand) {
        // The lock's script looks for the copy too. That saves a trip, unless Redis's filter is to be asked in between.
        boolean lockLooks = domain.policy().rebuildLock()
                && stores.localFilter().ready()
                && stores.l2().looksAndLocksAtOnce();
        Supplier<CompletableFuture<Copy>> load = () -> rebuildLock.loadOnce(demand, () -> fromDatabase(demand.key()));
        return fromMemoryOr(demand, lockLooks ? load : () -> fromRedisOr(demand, load));
    }

    private CompletableFuture<Copy> fromCachesOnly(Demand demand, RuntimeException refusal) {
        return fromMemoryOr(demand, () -> fromRedisOr(demand, () -> failedFuture(refusal)));
    }

    private CompletableFuture<Copy> fromMemoryOr(Demand demand, Supplier<CompletableFuture<Copy>> miss) {
        Copy known = fromMemory(demand.key(), demand.minStamp(), demand.acceptsOld(), time.nanos());
        return known != null ? completedFuture(known) : miss.get().thenApply(copy -> keep(demand.key(), copy));
    }

    /** Step 5: L1 (avalanche), then the Bloom filter and the null markers (penetration). */
    private @Nullable Copy fromMemory(String key, long minStamp, boolean acceptsOld, long now) {
        L1Copy held = stores.l1().get(key, minStamp);
        if (held != null && !held.expiredAt(now) && (acceptsOld || !held.oldAt(now))) {
            if (held.oldAt(now)) {
                logicalExpiry.refresh(key, minStamp, this::fetch);
            }
            return held.copy();
        }
        if (stores.localFilter().rulesOut(key)) {
            return RULED_OUT;
        }
        return stores.markers().covers(key, minStamp) ? MARKED_ABSENT : null;
    }

    /** Step 6: L2, then Redis's Bloom filter while this process has none of its own (penetration). */
    private CompletableFuture<Copy> fromRedisOr(Demand demand, Supplier<CompletableFuture<Copy>> miss) {
        return stores.l2().get(demand.key()).thenCompose(held -> {
            if (held.isPresent() && demand.metBy(held.get(), time.millis())) {
                return completedFuture(held.get());
            }
            return stores.localFilter().ready()
                    ? miss.get()
                    : stores.redisFilter()
                            .rulesOut(demand.key())
                            .thenCompose(absent -> absent ? completedFuture(RULED_OUT) : miss.get());
        });
    }

    /** Step 7: the load, in a batch and within its lane's limits. Its copy's TTL has jitter (avalanche). */
    private CompletableFuture<Copy> fromDatabase(String key) {
        // Before the read: a change that commits during it must leave this copy unusable.
        long stamp = stores.index().position();
        return loader.load(key).thenApply(document -> {
            Duration ttl = document.isPresent()
                    ? domain.policy().l2Ttl()
                    : stores.markers().ttl();
            return new Copy(
                    document.orElse(null), stamp, time.millis() + Jitter.millis(ttl, domain.policy()), Source.DATABASE);
        });
    }

    private Copy keep(String key, Copy copy) {
        Document document = copy.document();
        if (document != null) {
            // A value that is kept neither here nor in Redis costs another load.
            if (!stores.l2().inUse()
                    || !stores.l2().fits(document)
                    || stores.l1().wants(key, document)) {
                stores.l1().put(key, copy);
            }
        } else if (copy.source() != Source.FILTER) {
            stores.l1().remove(key);
            stores.markers().put(key, copy);
        }
        return copy;
    }

    private Copy afterRead(Demand demand, Copy copy, Client client) {
        if (copy.source() == Source.DATABASE && copy.document() == null) {
            if (stores.localFilter().ready()) {
                domain.metrics().count(CacheEvent.FALSE_POSITIVES);
            }
            clientLimit.suspect(client);
            if (domain.policy().clientLimit()) {
                clientLimit.foundNothing(client);
            }
        } else if (copy.source() == Source.L2 && demand.acceptsOld() && !copy.freshAt(time.millis())) {
            logicalExpiry.refresh(demand.key(), demand.minStamp(), this::fetch);
        }
        return copy;
    }
}
