package cacheguard.database;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A lane's circuit breaker. It opens when half of the last 20 calls failed, and then lets one call a second try.
 *
 * <p>SmallRye's breaker takes whatever is no failure for a success, so a call that a full queue refused would close it
 * on a hung database. Here such a call counts as neither.
 */
final class Breaker {

    private static final int WINDOW = 20;
    private static final long PAUSE = TimeUnit.SECONDS.toNanos(1);

    /** One bit for each recent call, set if it failed. */
    private int failures;

    private int seen;
    private boolean open;
    private long lastAnswer = System.nanoTime();
    private long nextTrial;
    private @Nullable LaneCall<?> trial;

    synchronized boolean admits(LaneCall<?> call) {
        if (open && trial == null && call.submitted() - nextTrial >= 0) {
            trial = call;
            return true;
        }
        return !open;
    }

    synchronized void answered(LaneCall<?> call) {
        lastAnswer = System.nanoTime();
        record(call, false);
    }

    synchronized void failed(LaneCall<?> call) {
        record(call, true);
    }

    /** While other calls get answers, a timeout tells of a long queue or of one slow statement, and not of an outage. */
    synchronized void timedOut(LaneCall<?> call) {
        if (lastAnswer - call.submitted() < 0) {
            failed(call);
        } else {
            learntNothing(call);
        }
    }

    synchronized void learntNothing(LaneCall<?> call) {
        if (call.equals(trial)) {
            trial = null;
        }
    }

    /** Opens it for longer than the sync takes to try again, so that no request has to be the trial. */
    synchronized void trip() {
        switchTo(true);
        nextTrial += 2 * PAUSE;
    }

    synchronized void reset() {
        switchTo(false);
    }

    synchronized boolean isOpen() {
        return open;
    }

    private void record(LaneCall<?> call, boolean failed) {
        if (call.equals(trial)) {
            switchTo(failed);
        } else if (!open) {
            failures = ((failures << 1) | (failed ? 1 : 0)) & ((1 << WINDOW) - 1);
            seen = Math.min(seen + 1, WINDOW);
            if (seen == WINDOW && Integer.bitCount(failures) >= WINDOW / 2) {
                switchTo(true);
            }
        }
    }

    private void switchTo(boolean opened) {
        open = opened;
        nextTrial = System.nanoTime() + PAUSE;
        trial = null;
        failures = 0;
        seen = 0;
    }
}
