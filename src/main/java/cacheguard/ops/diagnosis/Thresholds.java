package cacheguard.ops.diagnosis;

import cacheguard.cache.metrics.Window;
import java.time.Duration;

/** {@link DiagnosisConfig} as counts over the window. */
record Thresholds(long reads, long hotKeyLoads, Duration slowDatabase) {

    static Thresholds of(DiagnosisConfig config) {
        return new Thresholds(
                (long) config.minRate() * Window.SECONDS,
                (long) config.hotKeyLoads() * Window.SECONDS,
                config.slowDatabase());
    }
}
