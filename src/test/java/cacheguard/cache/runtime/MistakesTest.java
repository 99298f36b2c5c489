package cacheguard.cache.runtime;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.cache.Guarded;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.probe.ProbeLoader;
import cacheguard.cache.strategy.Strategy;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What the start, or the first injection, refuses. */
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

    private void start(Class<?> loader) {
        lifecycle.requireTracked(Declaration.guarded(loader));
    }
}
