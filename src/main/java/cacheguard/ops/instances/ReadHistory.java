package cacheguard.ops.instances;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One cache's counts on this instance, by the second since the epoch at which each ended. Idle seconds are left out. */
final class ReadHistory {

    /** How many seconds operators are shown. */
    static final int SHOWN = 120;

    /** What is shown ends a little in the past. */
    private static final int KEPT = SHOWN + 2;

    private final NavigableMap<Long, Counts> seconds = new TreeMap<>();
    private Counts counted = Counts.NONE;
    private long countedAt;

    ReadHistory(long second) {
        this.countedAt = second;
    }

    /** A call that comes late spreads its counts over the seconds that were skipped, so that a pause shows no spike. */
    synchronized void record(long second, Counts sinceTheStart) {
        long elapsed = Math.min(second - countedAt, KEPT);
        countedAt = second;
        for (long left = elapsed; left > 0; left--) {
            long parts = left;
            Counts share = sinceTheStart.with(counted, (total, before) -> (total - before) / parts);
            counted = counted.plus(share);
            if (!share.equals(Counts.NONE)) {
                seconds.put(second - left + 1, share);
            }
        }
        seconds.keySet().removeIf(ended -> ended <= second - KEPT || ended > second);
    }

    synchronized Map<Long, Counts> seconds() {
        return Map.copyOf(seconds);
    }
}
