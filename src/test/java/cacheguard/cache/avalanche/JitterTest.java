package cacheguard.cache.avalanche;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.async.Futures;
import cacheguard.cache.probe.Probe;
import cacheguard.cache.probe.ProbeFixture;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.StampedCache;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class JitterTest extends ProbeFixture {

    private static final int KEYS = 400;

    @Test
    void copiesThatWereLoadedTogetherExpireOverTheLastTenthOfTheirTtl() {
        // By chance, fewer than 100 or more than 300 of 400 fall into one half once in 10^23 runs.
        assertThat(expiredAfter(Duration.ofMinutes(570), "jitter=0.1")).allMatch(count -> count >= 100 && count <= 300);
        assertThat(expiredAfter(Duration.ofMinutes(530), "jitter=0.1")).containsOnly(0L);
        assertThat(expiredAfter(Duration.ofMinutes(600), "jitter=0.1")).containsOnly((long) KEYS);
    }

    @Test
    void withoutJitterTheyAllExpireAtOnce() {
        assertThat(expiredAfter(Duration.ofMinutes(590), "jitter=0")).containsOnly(0L);
        assertThat(expiredAfter(Duration.ofMinutes(600), "jitter=0")).containsOnly((long) KEYS);
    }

    /** Counts in L1 and in Redis, each with a TTL of 600 minutes. */
    private List<Long> expiredAfter(Duration time, String jitter) {
        String prefix = UUID.randomUUID().toString();
        Sql.shared().execute("insert into probe select ? || n, 'x' from generate_series(1, ?) n", prefix, KEYS);
        awaitSync();
        Probe<StampedCache> probe = stamped(jitter, "l1-ttl=600m", "l2-ttl=600m", "logical-expiry=true");
        List<String> keys =
                IntStream.rangeClosed(1, KEYS).mapToObj(n -> prefix + n).toList();
        List<Copy> copies =
                Futures.all(keys.stream().map(probe::begin).toList()).join();

        long shared = copies.stream()
                .filter(copy -> !copy.freshAt(clock.millis() + time.toMillis()))
                .count();
        long local = keys.stream()
                .filter(id -> probe.cache().stores().l1().get(id, 0).expiredAt(clock.nanos() + time.toNanos()))
                .count();
        return List.of(local, shared);
    }
}
