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
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

        assertThat(shortLived(LONG_TTL).answer(key).source()).isEqualTo(Source.L2);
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

    @Test
    void aCopyIsFetchedFromRedisOnceUntilItExpiresThere() {
        Probe<ShortLivedCache> probe = withNearCopy("old");
        commit(key, "new");
        redis("DEL", redisKey());

        assertThat(probe.read(key)).isEqualTo("old");
        pass(Duration.ofMinutes(10));
        assertThat(probe.read(key)).isEqualTo("new");
    }

    @Test
    void aWriteOnAnotherInstanceOutdatesTheCopyInThisProcessAtOnce() {
        Probe<ShortLivedCache> reader = withNearCopy("0");
        Probe<ShortLivedCache> writer = shortLived(LONG_TTL);

        for (String value : List.of("1", "2", "3")) {
            commit(key, value);
            writer.cache().evict(List.of(key)).await().indefinitely();

            assertThat(Stream.generate(() -> reader.read(key)).limit(3)).containsOnly(value);
        }
    }

    @Test
    void theCopyInThisProcessEndsWithItsOwner() {
        write(key, "one");
        Probe<ShortLivedCache> probe = shortLivedWithin(stamped("l2=false").cache(), LONG_TTL);
        assertThat(Stream.generate(() -> probe.read(key)).limit(3)).containsOnly("one");

        Sql.shared().execute("delete from probe where id = ?", key);
        awaitSync();

        assertThat(probe.answer(key).document()).isNull();
    }

    @Test
    void losingTheMarksBringsBackNoEvictedCopy() {
        String marks = application.keys().evictions("probe.1");
        redis("DEL", marks);
        Probe<ShortLivedCache> reader = withNearCopy("old");
        commit(key, "new");
        List<String> many = Stream.concat(IntStream.range(0, 2500).mapToObj(String::valueOf), Stream.of(key))
                .toList();
        shortLived(LONG_TTL).cache().evict(many).await().indefinitely();

        redis("DEL", marks);

        assertThat(reader.read(key)).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET", "LPUSH"})
    void garbageInPlaceOfTheMarksHidesNoWrite(String planting) {
        String marks = application.keys().evictions("probe.1");
        redis("DEL", marks);
        redis(planting, marks, "garbage");
        Probe<ShortLivedCache> reader = withNearCopy("old");

        commit(key, "new");
        shortLived(LONG_TTL).cache().evict(List.of(key)).await().indefinitely();

        assertThat(reader.read(key)).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET", "LPUSH"})
    void garbageIsReplaced(String planting) {
        commit(key, "one");
        redis(planting, redisKey(), "garbage");
        Probe<ShortLivedCache> probe = shortLived(LONG_TTL);

        assertThat(probe.read(key)).isEqualTo("one");
        assertThat(shortLived(LONG_TTL).answer(key).source()).isEqualTo(Source.L2);
    }

    /** The first read loads, the second learns the marks, and the third is answered from the process. */
    private Probe<ShortLivedCache> withNearCopy(String value) {
        commit(key, value);
        Probe<ShortLivedCache> probe = shortLived(LONG_TTL);
        assertThat(Stream.generate(() -> probe.read(key)).limit(3)).containsOnly(value);
        return probe;
    }
}
