package cacheguard.http.connection;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** How far a client lags behind the slowest pace that we wait for. Each byte that it moves buys it a little time. */
final class Pace {

    private static final long NANOS_PER_BYTE = TimeUnit.SECONDS.toNanos(1) / 4096;
    private static final long MOST_AHEAD = TimeUnit.SECONDS.toNanos(10);

    /** What moves this early only fills the sockets' buffers, and says nothing of the client. */
    private static final long BUFFERS_FILL = TimeUnit.MILLISECONDS.toNanos(300);

    private long began;
    private volatile long paidUntil;

    void begin(long now) {
        began = now;
        paidUntil = now;
    }

    void moved(long bytes, long now) {
        if (now - began > BUFFERS_FILL) {
            paidUntil = now + Math.min(paidUntil - now + bytes * NANOS_PER_BYTE, MOST_AHEAD);
        }
    }

    /** Negative for a client that is ahead. Any thread may ask. */
    Duration lag(long now) {
        return Duration.ofNanos(now - paidUntil);
    }
}
