package cacheguard.cache.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.cache.Dependency;
import cacheguard.cache.Document;
import cacheguard.cache.Guarded;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.probe.ProbeLoader;
import cacheguard.cache.strategy.Strategy;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What the start, or the first load, refuses. */
@QuarkusTest
class MistakesTest {

    /** Abstract, so that none of them is a bean. */
    @Guarded(name = "probe", strategy = Strategy.BLOOM_FILTER, tables = "probe")
    private abstract static class Tracked {}

    @Guarded(
            name = "probe",
            strategy = Strategy.BLOOM_FILTER,
            tables = {"probe", "cache_view"})
    private abstract static class ForgetsATable {}

    @Guarded(name = "porbe", strategy = Strategy.BLOOM_FILTER, tables = "probe")
    private abstract static class MisspellsItsDomain {}

    @Guarded(name = "probe", strategy = Strategy.BLOOM_FILTER)
    private abstract static class DeclaresNoTable {}

    private record AsksInItsConstructor(GuardedCache<Long, Duration> cache) {}

    private abstract static class AsksInAField {
        @Inject
        GuardedCache<Long, Duration> cache;
    }

    @Inject
    CacheInjection injection;

    @Inject
    ChangeIndex index;

    @Inject
    ObjectMapper mapper;

    @Inject
    CacheLifecycle lifecycle;

    @Inject
    Instance<GuardedCache<Long, Duration>> unloaded;

    @Test
    void aDeclaredTableMustBeTrackedForThatDomain() {
        start(Tracked.class);

        assertThatThrownBy(() -> start(ForgetsATable.class))
                .hasMessageContaining("select cache_track('cache_view', 'probe', ");
        assertThatThrownBy(() -> start(MisspellsItsDomain.class)).hasMessageContainingAll("'porbe'", "spellings");
        assertThatThrownBy(() -> start(DeclaresNoTable.class)).hasMessageContaining("@Guarded(tables");
    }

    @Test
    void aLoaderMustBeGuarded() {
        assertThatThrownBy(() -> start(ProbeLoader.class)).hasMessageContaining("with @Guarded");
    }

    @Test
    void anInjectedCacheMustHaveALoader() {
        assertThatThrownBy(unloaded::get).hasMessageContainingAll("Duration", "Declare a CacheLoader");
    }

    @Test
    void theStartFindsSuchAnInjectionWithoutMakingTheBean() {
        assertThatThrownBy(() -> injection.check(AsksInItsConstructor.class))
                .hasMessageContaining("Declare a CacheLoader");
        assertThatThrownBy(() -> injection.check(AsksInAField.class)).hasMessageContaining("Declare a CacheLoader");
    }

    @Test
    void aValueDependsOnlyOnADomainUnderTheChangeLog() {
        index.follow("probe");

        assertThat(loadDependingOn("probe")).containsOnlyKeys("key");
        assertThatThrownBy(() -> loadDependingOn("porbe")).hasMessageContainingAll("'porbe'", "another strategy");
    }

    private Map<String, Document> loadDependingOn(String domain) {
        ProbeLoader loader = new ProbeLoader() {
            @Override
            public Map<String, String> load(Set<String> keys) {
                return Map.of("key", "value");
            }

            @Override
            public List<Dependency> dependencies(String value) {
                return List.of(new Dependency(domain, "other"));
            }
        };
        return Declaration.of(loader, Tracked.class, Set.of(ProbeLoader.class.getGenericInterfaces()), mapper)
                .load(Set.of("key"), index);
    }

    private void start(Class<?> loader) {
        lifecycle.requireTracked(Declaration.guarded(loader));
    }
}
