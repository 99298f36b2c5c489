package cacheguard.cache.metrics;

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
        metrics.count(CacheEvent.MISMATCHES);
        assertThat(mismatchesAt(0)).containsExactly(1L);

        metrics.count(CacheEvent.MISMATCHES, 2);

        assertThat(mismatchesAt(10)).containsExactly(3L);
        assertThat(mismatchesAt(20)).containsExactly(3L);
        assertThat(mismatchesAt(1000)).containsExactly(1L, 2L);
        assertThat(mismatchesAt(2000)).containsExactly(1L, 2L, 0L);
    }

    private List<Long> mismatchesAt(long millis) {
        return traffic.window(MILLISECONDS.toNanos(millis)).stream()
                .map(slice -> slice.count(CacheEvent.MISMATCHES))
                .toList();
    }
}
