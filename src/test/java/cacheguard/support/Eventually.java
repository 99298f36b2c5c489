package cacheguard.support;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waiting for a condition, with a limit that only a fault reaches, even on a busy machine. */
public final class Eventually {

    private Eventually() {}

    public static ConditionFactory eventually(String what) {
        return Awaitility.await(what)
                .atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .dontCatchUncaughtExceptions()
                .pollInSameThread();
    }
}
