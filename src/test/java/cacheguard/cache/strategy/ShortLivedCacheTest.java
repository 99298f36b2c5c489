package cacheguard.cache.strategy;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.async.Futures;
import cacheguard.cache.Source;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.probe.Probe;
import cacheguard.cache.probe.ProbeFixture;
import cacheguard.cache.probe.ProbeLoader.Barrier;
import cacheguard.cache.store.Copy;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ShortLivedCacheTest extends ProbeFixture {

    /** Long enough that no copy expires by itself during a test. */
    private static final String LONG_TTL = "l2-ttl=10m";

    @Test
    void readersOnTwoInstancesShareOneLoad() {
        commit(key, "one");
        Probe<ShortLivedCache> first = shortLived(LONG_TTL, "lock-wait=60s");
        Probe<ShortLivedCache> second = shortLived(LONG_TTL, "lock-wait=60s");
        Barrier load = first.loader().holdNextLoad(key);
        first.begin(key);
        load.awaitLoad();

        List<CompletableFuture<Copy>> reads = second.begin(key, 500);
        eventually("they watch the claim").until(() -> second.total(CacheEvent.LOCK_WAITS) > 0);
        load.open();

        assertThat(Futures.all(reads).join()).extracting(Probe::value).containsOnly("one");
        assertThat(first.total(CacheEvent.LOADS) + second.total(CacheEvent.LOADS))
                .isOne();
    }

    @Test
    void theTtlRunsFromBeforeTheRead() {
        commit(key, "one");
        Probe<ShortLivedCache> probe = shortLived(LONG_TTL);
        Barrier load = probe.loader().holdNextLoad(key);
        CompletableFuture<Copy> read = probe.begin(key);
        load.awaitLoad();
        assertThat(Long.parseLong(redis("PTTL", redisKey()))).isPositive();
        redis("PEXPIRE", redisKey(), "300000");

        load.open();
        read.join();

        assertThat(probe.answer(key).source()).isEqualTo(Source.L2);
        assertThat(Long.parseLong(redis("PTTL", redisKey()))).isBetween(1L, 300_000L);
    }

    @Test
    void aWriteRefusesTheFillUnderWay() {
        commit(key, "old");
        Probe<ShortLivedCache> probe = shortLived(LONG_TTL);
        Barrier load = probe.loader().holdNextLoad(key);
        CompletableFuture<Copy> early = probe.begin(key);
        load.awaitLoad();

        commit(key, "new");
        probe.cache().evict(List.of(key)).await().indefinitely();
        assertThat(probe.read(key)).isEqualTo("new");
        load.open();
        early.join();

        assertThat(probe.read(key)).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET", "LPUSH"})
    void garbageIsReplaced(String planting) {
        commit(key, "one");
        redis(planting, redisKey(), "garbage");
        Probe<ShortLivedCache> probe = shortLived(LONG_TTL);

        assertThat(probe.read(key)).isEqualTo("one");
        assertThat(probe.answer(key).source()).isEqualTo(Source.L2);
    }
}
