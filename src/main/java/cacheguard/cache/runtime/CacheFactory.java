package cacheguard.cache.runtime;

import cacheguard.async.EventLoop;
import cacheguard.async.Time;
import cacheguard.cache.Document;
import cacheguard.cache.avalanche.Preloader;
import cacheguard.cache.avalanche.ViewCounts;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.ChangeLog;
import cacheguard.cache.coherence.Coherence;
import cacheguard.cache.coherence.DomainChanges;
import cacheguard.cache.coherence.Reconciler;
import cacheguard.cache.penetration.ClientLimit;
import cacheguard.cache.penetration.KeyScanner;
import cacheguard.cache.penetration.LocalBloomFilter;
import cacheguard.cache.penetration.NullMarkers;
import cacheguard.cache.penetration.RedisBloomFilter;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.policy.PolicyRules;
import cacheguard.cache.policy.Protocol;
import cacheguard.cache.runtime.ManagedCache.Upkeep;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.cache.store.L1Cache;
import cacheguard.cache.store.L2Cache;
import cacheguard.cache.strategy.Claims;
import cacheguard.cache.strategy.ShortLivedCache;
import cacheguard.cache.strategy.StampedCache;
import cacheguard.cache.strategy.Stores;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Jdbc;
import cacheguard.database.Lane;
import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts one domain's cache together, from its own parts and those that all domains share. */
@Singleton
public record CacheFactory(
        Time time,
        EventLoop loop,
        RedisLink redis,
        RedisKeys keys,
        ChangeIndex index,
        Coherence coherence,
        KeyScanner scanner,
        DatabaseGuard database,
        Jdbc jdbc,
        ChangeLog log,
        ClientLimit clientLimit,
        ClientSource clients) {

    <K, V> ManagedCache create(
            Declaration<K, V> declared, Domain domain, PolicyRules rules, @Nullable StampedCache within) {
        Function<Set<String>, Map<String, Document>> query = wanted -> declared.load(wanted, index);
        BatchedLoader loader =
                new BatchedLoader(wanted -> domain.traffic().load(wanted, query), database, Lane.LOAD, loop);
        if (rules.protocol() == Protocol.SHORT_LIVED) {
            ShortLivedCache reader = shortLived(domain, loader, within);
            TypedCache<K, V> cache =
                    new TypedCache<>(declared, domain.traffic(), reader, reader::evict, clientLimit, clients);
            return new ManagedCache(cache, domain, rules, null);
        }
        StampedCache reader = stamped(domain, loader);
        Function<Collection<String>, Uni<Void>> eviction = evicted -> logAsChanged(domain, evicted);
        ViewCounts views = new ViewCounts(domain, jdbc, database);
        BatchedLoader checker = new BatchedLoader(query, database, Lane.ADMIN, loop);
        Reconciler reconciler = new Reconciler(reader.stores(), checker, coherence, eviction);
        Upkeep upkeep = new Upkeep(reader, reader.stores(), views, new Preloader(reader, views, scanner), reconciler);
        TypedCache<K, V> cache = new TypedCache<>(declared, domain.traffic(), reader, eviction, clientLimit, clients);
        return new ManagedCache(cache, domain, rules, upkeep);
    }

    public StampedCache stamped(Domain domain, BatchedLoader loader) {
        DomainChanges changes = index.follow(domain.name());
        L1Cache l1 = new L1Cache(domain, index, time);
        changes.onChange(change -> Optional.ofNullable(change.key()).ifPresent(l1::remove));
        Stores stores = new Stores(
                domain,
                index,
                changes,
                l1,
                new LocalBloomFilter(domain, index, scanner),
                new NullMarkers(domain, time, coherence::instances),
                new L2Cache(domain, redis, keys),
                new RedisBloomFilter(domain, index, scanner, redis, keys));
        return new StampedCache(stores, loader, coherence, clientLimit, loop, time);
    }

    public ShortLivedCache shortLived(Domain domain, BatchedLoader loader, @Nullable StampedCache within) {
        Claims claims = new Claims(domain, redis, keys, new L2Cache(domain, redis, keys));
        return new ShortLivedCache(domain, loader, within, claims, loop, time);
    }

    /** A change that did not happen outdates loads under way too. The keys count as added, in case a filter lacks them. */
    private Uni<Void> logAsChanged(Domain domain, Collection<String> evicted) {
        return database.run(Lane.ADMIN, () -> evicted.forEach(key -> log.append(domain.name(), key, true)))
                .chain(coherence::awaitVisible);
    }
}
