package cacheguard.database;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.concurrent.TimeUnit;

/** A lane's rate limit. One client may use all of it, so a tenth more is kept for those who have had little. */
final class FairRate {

    private final int limit;
    private final Multiset<String> calls = HashMultiset.create();
    private long windowStart;

    FairRate(int limit, long now) {
        this.limit = limit;
        this.windowStart = now;
    }

    synchronized boolean tryAcquire(String client, long now) {
        if (now - windowStart >= TimeUnit.SECONDS.toNanos(1)) {
            windowStart = now;
            calls.clear();
        }
        boolean belowAverage = (long) calls.count(client) * calls.elementSet().size() < calls.size();
        return calls.size() < limit + (belowAverage ? limit / 10 : 0) && calls.add(client);
    }

    /** For a call that never reached the database. */
    synchronized void giveBack(String client) {
        calls.remove(client);
    }
}
