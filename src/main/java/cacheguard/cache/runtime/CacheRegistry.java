package cacheguard.cache.runtime;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Caches;
import cacheguard.cache.Documents;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.avalanche.Preloader;
import cacheguard.cache.avalanche.ViewCounts;
import cacheguard.cache.coherence.DirectLoader;
import cacheguard.cache.coherence.Reconciler;
import cacheguard.cache.metrics.CacheMetrics;
import cacheguard.cache.metrics.WatchedLoader;
import cacheguard.cache.policy.CachesConfig;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.policy.PolicyRules;
import cacheguard.cache.policy.Rulebook;
import cacheguard.cache.policy.Strategy;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.cache.strategy.Infrastructure;
import cacheguard.cache.strategy.ShortLivedCache;
import cacheguard.cache.strategy.StampedCache;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Jdbc;
import io.agroal.api.AgroalDataSource;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Builds one cache for each loader, by its domain's settings. */
@Singleton
public class CacheRegistry implements Caches {

    private final Map<String, ManagedCache> caches = new TreeMap<>();
    private final Infrastructure shared;
    private final DatabaseGuard origin;
    private final Documents documents;
    private final Jdbc jdbc;
    private final Rulebook rulebook;

    CacheRegistry(
            @All List<CacheLoader<?>> loaders,
            CachesConfig config,
            Infrastructure shared,
            DatabaseGuard origin,
            Documents documents,
            AgroalDataSource pool,
            MeterRegistry registry) {
        this.shared = shared;
        this.origin = origin;
        this.documents = documents;
        this.jdbc = new Jdbc(pool);
        this.rulebook = new Rulebook(
                loaders.stream().map(CacheLoader::domain).toList(),
                config,
                Runtime.getRuntime().maxMemory());
        for (CacheLoader<?> loader : loaders) {
            String name = loader.domain();
            PolicyRules rules = rulebook.of(name);
            Domain domain = new Domain(name, rules.configured(), new CacheMetrics(name, registry));
            PolicyGauges.register(domain, rules.strategy());
            if (caches.put(name, build(domain, rules, loader)) != null) {
                throw new IllegalStateException("Two loaders name the domain " + name);
            }
        }
    }

    @Override
    public GuardedCache get(String domain) {
        return require(domain).cache();
    }

    @Override
    public Set<String> domains() {
        return Collections.unmodifiableSet(caches.keySet());
    }

    public Rulebook rules() {
        return rulebook;
    }

    public Domain domain(String name) {
        return require(name).domain();
    }

    public Optional<ManagedCache> find(String domain) {
        return Optional.ofNullable(caches.get(domain));
    }

    /** In order of name. */
    public List<ManagedCache> all() {
        return List.copyOf(caches.values());
    }

    public List<Upkeep> stamped() {
        return all().stream().flatMap(cache -> cache.upkeep().stream()).toList();
    }

    private ManagedCache require(String domain) {
        return find(domain).orElseThrow(() -> new IllegalArgumentException("No loader names the domain " + domain));
    }

    private ManagedCache build(Domain domain, PolicyRules rules, CacheLoader<?> loader) {
        DirectLoader direct = new DirectLoader(loader, documents, origin);
        BatchedLoader batched = new BatchedLoader(
                new WatchedLoader<>(loader, domain.traffic()), documents, domain.metrics(), origin, shared.loop());
        if (rules.strategy() == Strategy.SHORT_LIVED) {
            return new ManagedCache(
                    domain, rules, new ShortLivedCache(domain, batched, shared), direct, Optional.empty());
        }
        StampedCache cache = new StampedCache(domain, batched, shared);
        ViewCounts views = new ViewCounts(domain, jdbc, origin);
        Upkeep upkeep = new Upkeep(
                cache.stores(),
                views,
                new Preloader(cache, views, shared.scanner()),
                new Reconciler(cache.stores(), direct, shared));
        PolicyGauges.register(cache.stores());
        return new ManagedCache(domain, rules, cache, direct, Optional.of(upkeep));
    }
}
