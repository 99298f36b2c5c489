package cacheguard.cache.runtime;

import static java.util.Objects.requireNonNull;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Guarded;
import cacheguard.cache.metrics.CacheMetrics;
import cacheguard.cache.policy.CachesConfig;
import cacheguard.cache.policy.Defence;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.policy.PolicyRules;
import cacheguard.cache.policy.Protocol;
import cacheguard.cache.policy.Rulebook;
import cacheguard.cache.strategy.StampedCache;
import cacheguard.cache.strategy.Strategy;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import io.quarkus.arc.InstanceHandle;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds one cache for each {@link Guarded} loader. */
@Singleton
public class CacheRegistry {

    private final Map<String, ManagedCache> caches = new TreeMap<>();
    private final Rulebook rulebook;

    CacheRegistry(
            @All List<InstanceHandle<CacheLoader<?, ?>>> loaders,
            CachesConfig config,
            CacheFactory factory,
            ObjectMapper mapper,
            MeterRegistry meters) {
        List<Declaration<?, ?>> declarations = loaders.stream()
                .<Declaration<?, ?>>map(loader -> Declaration.of(
                        loader.get(),
                        loader.getBean().getBeanClass(),
                        loader.getBean().getTypes(),
                        mapper))
                // A domain that lies within another needs that one first.
                .sorted(Comparator.comparing(declared -> declared.guarded().within() != Void.class))
                .toList();
        Map<String, Strategy> strategies = new HashMap<>();
        for (Declaration<?, ?> declared : declarations) {
            if (strategies.put(declared.name(), declared.guarded().strategy()) != null) {
                throw new IllegalStateException("Two loaders name the domain " + declared.name() + ". Rename one.");
            }
        }
        this.rulebook = new Rulebook(strategies, config, Runtime.getRuntime().maxMemory());
        for (Declaration<?, ?> declared : declarations) {
            String name = declared.name();
            PolicyRules rules = rulebook.of(name);
            Domain domain = new Domain(
                    name, declared.valueType().version(), rules.configured(), new CacheMetrics(name, meters));
            publishPolicy(domain, rules.protocol());
            caches.put(name, factory.create(declared, domain, rules, within(declared, rules)));
        }
    }

    /** The cache of this loader. */
    public TypedCache<?, ?> loadedBy(Class<?> loader) {
        return get(Declaration.guarded(loader).name()).cache();
    }

    Rulebook rules() {
        return rulebook;
    }

    ManagedCache get(String domain) {
        return requireNonNull(caches.get(domain), domain);
    }

    /** In order of name. */
    Collection<ManagedCache> all() {
        return caches.values();
    }

    private @Nullable StampedCache within(Declaration<?, ?> declared, PolicyRules rules) {
        if (declared.guarded().within() == Void.class) {
            return null;
        }
        ManagedCache owner =
                caches.get(Declaration.guarded(declared.guarded().within()).name());
        if (owner == null || owner.upkeep() == null || rules.protocol() != Protocol.SHORT_LIVED) {
            throw new IllegalStateException("Remove 'within' from " + declared.name()
                    + ": only a cache-aside domain can have it, and it must name a domain of another strategy.");
        }
        return owner.upkeep().reader();
    }

    /** So that dashboards can show which defences are on. */
    private static void publishPolicy(Domain domain, Protocol protocol) {
        domain.metrics().gauge("strategy", () -> 1, "strategy", protocol.name().toLowerCase(Locale.ROOT));
        Stream.of(Defence.values())
                .filter(defence -> defence.appliesTo(protocol))
                .forEach(defence -> domain.metrics()
                        .gauge("defence", () -> defence.onIn(domain.policy()) ? 1 : 0, "defence", defence.field()));
    }
}
