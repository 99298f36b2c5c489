package cacheguard.cache.coherence;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class ClockWatchTest {

    private final ClockWatch watch = new ClockWatch(Duration.ofSeconds(1), 0);
    private long databaseAhead = Duration.ofDays(20_000).toMillis();

    @Test
    void theHoldersProveNothingForOneLeaseAfterTheStartOrAJumpForward() {
        assertThat(steadyAt(0)).isFalse();
        assertThat(steadyAt(1001)).isTrue();

        databaseAhead += 500;

        assertThat(steadyAt(1200)).isFalse();
        assertThat(steadyAt(2200)).isFalse();
        assertThat(steadyAt(2201)).isTrue();
    }

    @Test
    void aPauseOrAJumpBackEndsNoLeaseEarly() {
        steadyAt(0);
        assertThat(steadyAt(60_000)).isTrue();

        databaseAhead -= 500;

        assertThat(steadyAt(60_200)).isTrue();
    }

    private boolean steadyAt(long millis) {
        return watch.steady(
                MILLISECONDS.toNanos(millis),
                MILLISECONDS.toNanos(millis + databaseAhead),
                MILLISECONDS.toNanos(millis + 1));
    }
}
