package cacheguard.cache.strategy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.async.Futures;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.probe.Probe;
import cacheguard.cache.probe.ProbeFixture;
import cacheguard.cache.probe.ProbeLoader.Barrier;
import cacheguard.cache.store.Copy;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What stands in for Redis in a short-lived domain. */
@QuarkusTest
class RecentLoadsTest extends ProbeFixture {

    private Probe<ShortLivedCache> probe;
    private RecentLoads loads;

    @BeforeEach
    void create() {
        commit(key, "old");
        probe = shortLived("l2-ttl=10m");
        loads = new RecentLoads(probe.domain(), batched(probe.loader(), probe.domain(), application.loop()), clock);
    }

    @Test
    void aHotKeyCostsOneLoad() {
        List<CompletableFuture<Copy>> reads =
                Stream.generate(() -> loads.read(key)).limit(500).toList();

        assertThat(Futures.all(reads).join()).extracting(Probe::value).containsOnly("old");
        assertThat(read()).isEqualTo("old");
        assertThat(probe.total(CacheEvent.LOADS)).isOne();
    }

    @Test
    void theTtlRunsFromBeforeTheRead() {
        assertOvertakenLoadIsNotKept(() -> pass(Duration.ofMinutes(10)));
    }

    @Test
    void aWriteOnThisInstanceIsSeenAtOnce() {
        assertOvertakenLoadIsNotKept(() -> loads.forget(key));
    }

    @Test
    void aFailedLoadIsNotKept() {
        probe.loader().holdNextLoad(key).opened().completeExceptionally(new IllegalStateException("lost"));

        assertThatThrownBy(this::read).hasRootCauseMessage("lost");
        assertThat(read()).isEqualTo("old");
    }

    private void assertOvertakenLoadIsNotKept(Runnable meanwhile) {
        Barrier load = probe.loader().holdNextLoad(key);
        CompletableFuture<Copy> early = loads.read(key);
        load.awaitLoad();

        commit(key, "new");
        meanwhile.run();
        load.open();

        assertThat(Probe.value(early.join())).isEqualTo("old");
        assertThat(read()).isEqualTo("new");
    }

    private String read() {
        return Probe.value(loads.read(key).join());
    }
}
