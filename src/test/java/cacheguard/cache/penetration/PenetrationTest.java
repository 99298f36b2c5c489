package cacheguard.cache.penetration;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.async.Futures;
import cacheguard.cache.Source;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.probe.Probe;
import cacheguard.cache.probe.ProbeFixture;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.StampedCache;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PenetrationTest extends ProbeFixture {

    @Test
    void aHundredThousandAbsentKeysCostAtMostTwoHundredQueries() {
        Sql.shared().execute("insert into probe select ? || n, 'x' from generate_series(1, 15000) n", key);
        awaitSync();
        Probe<StampedCache> probe = stamped("expected-keys=10000");
        probe.cache().stores().localFilter().maintain();
        Random random = new Random(7);

        for (int i = 0; i < 100_000; i++) {
            assertThat(probe.answer(Long.toString(random.nextLong())).document())
                    .isNull();
        }

        assertThat(probe.total(CacheEvent.LOADS)).isLessThanOrEqualTo(200);
        assertThat(probe.read(key + "15000")).isEqualTo("x");
    }

    @Test
    void aNullMarkerSparesTheDatabaseOnEveryInstanceUntilItExpires() {
        Probe<StampedCache> probe = stamped();
        assertThat(probe.answer(key).source()).isEqualTo(Source.DATABASE);
        awaitRedis();

        assertThat(probe.answer(key)).returns(null, Copy::document).returns(Source.L1, Copy::source);
        assertThat(stamped().answer(key)).returns(null, Copy::document).returns(Source.L2, Copy::source);
        pass(Duration.ofSeconds(61));
        assertThat(probe.answer(key).source()).isEqualTo(Source.DATABASE);
    }

    @Test
    void underAttackMarkersStayWithinTheirLimitAndLiveLonger() {
        Probe<StampedCache> probe = stamped("null-limit=20");

        IntStream.range(0, 100).forEach(i -> probe.read(key + i));
        awaitRedis();

        probe.cache().stores().markers().resize();
        assertThat(probe.cache().stores().markers().size()).isEqualTo(20);
        assertThat(probe.cache().stores().markers().ttl()).isEqualTo(Duration.ofMinutes(30));
        assertThat(redis("KEYS", "*copy*" + key + "*").lines()).hasSize(20);
    }

    @Test
    void keysThatWaitTogetherShareAQuery() {
        Probe<StampedCache> probe = stamped("l2=false");

        List<String> keys = IntStream.range(0, 200).mapToObj(i -> key + i).toList();
        // Keeps the lease from lapsing, after which the reads would set out one by one from the sync's thread.
        pass(Duration.ofMinutes(-1));
        CompletableFuture.supplyAsync(
                        () -> Futures.all(keys.stream().map(probe.cache()::warm).toList()), application.loop())
                .join()
                .join();

        assertThat(probe.total(CacheEvent.LOADED_KEYS)).isEqualTo(200);
        assertThat(probe.total(CacheEvent.LOADS)).isOne();
    }
}
