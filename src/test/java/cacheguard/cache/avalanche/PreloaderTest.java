package cacheguard.cache.avalanche;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.cache.probe.Probe;
import cacheguard.cache.probe.ProbeFixture;
import cacheguard.cache.strategy.StampedCache;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Jdbc;
import io.agroal.api.AgroalDataSource;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PreloaderTest extends ProbeFixture {

    @Inject
    AgroalDataSource pool;

    @Inject
    DatabaseGuard guard;

    @Test
    void passesOverAKeyThatCannotBeLoaded() {
        write(key, "value");
        Probe<StampedCache> probe = stamped("filter=false", "shared-filter=false");
        ViewCounts views = new ViewCounts(probe.domain(), new Jdbc(pool), guard);
        Preloader preloader = new Preloader(probe.cache(), views, application.scanner());
        // PostgreSQL refuses a NUL in text.
        String unloadable = key + "\0";
        assertThatThrownBy(() -> probe.read(unloadable)).isInstanceOf(CompletionException.class);

        assertThat(preloader.preload(List.of(unloadable, key))).isOne();
    }
}
