package cacheguard.cache.coherence;

import java.time.Duration;

/**
 * Notices when the database's clock runs ahead of this instance's monotonic one. The database then takes leases for
 * ended that their holders still trust, so for one lease its list of holders proves nothing.
 */
final class ClockWatch {

    /** Less than the margin that the database adds to each lease. */
    private static final long TOLERANCE_NANOS = Duration.ofMillis(5).toNanos();

    private final long leaseNanos;
    private long lastCalledAt;
    private long steadySince;

    /** From 0, the first reading counts as a jump: nothing is known of the time before it. */
    private long lastReading;

    ClockWatch(Duration lease, long now) {
        this.leaseNanos = lease.toNanos();
        this.lastCalledAt = now;
    }

    /** Takes a reading that the database made during a call, and returns whether a lease has passed without a jump. */
    boolean steady(long calledAt, long reading, long returnedAt) {
        if (reading - lastReading > returnedAt - lastCalledAt + TOLERANCE_NANOS) {
            steadySince = returnedAt;
        }
        lastCalledAt = calledAt;
        lastReading = reading;
        return calledAt - steadySince >= leaseNanos;
    }
}
