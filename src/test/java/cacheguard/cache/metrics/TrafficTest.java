package cacheguard.cache.metrics;

import static cacheguard.cache.metrics.CacheEvent.LOADS;
import static cacheguard.cache.metrics.CacheEvent.MISMATCHES;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrafficTest {

    private final CacheMetrics metrics = new CacheMetrics("things", new SimpleMeterRegistry());
    private final Traffic traffic = new Traffic(metrics);

    @Test
    void aMismatchShowsAtOnceAndCountsOnce() {
        metrics.count(MISMATCHES);
        assertThat(countsAt(MISMATCHES, 0)).containsExactly(1L);

        metrics.count(MISMATCHES, 2);

        assertThat(countsAt(MISMATCHES, 10)).containsExactly(3L);
        assertThat(countsAt(MISMATCHES, 20)).containsExactly(3L);
        assertThat(countsAt(MISMATCHES, 1000)).containsExactly(1L, 2L);
        assertThat(countsAt(MISMATCHES, 2000)).containsExactly(1L, 2L, 0L);
    }

    @Test
    void aLoadWaitsForTheSliceThatHasItsRead() {
        assertThat(countsAt(LOADS, 0)).containsExactly(0L);

        metrics.count(LOADS);

        assertThat(countsAt(LOADS, 10)).containsExactly(0L);
        assertThat(countsAt(LOADS, 1000)).containsExactly(0L, 1L);
    }

    private List<Long> countsAt(CacheEvent event, long millis) {
        return traffic.window(MILLISECONDS.toNanos(millis)).stream()
                .map(slice -> slice.count(event))
                .toList();
    }
}
