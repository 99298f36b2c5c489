package shop.catalog.bulk;

import cacheguard.UnavailableException;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;

/** Bounds the memory of the bulk writes under way. A caller gets more only while it holds less than is still free. */
final class BulkRoom {

    /** About what the items and the answer of a full call take beside its body. */
    private static final int MOST_OVERHEAD = 4 << 20;

    private static final int OVERHEAD_FOR_EACH_BYTE = 100;

    private final long capacity;
    private final Multiset<String> held = HashMultiset.create();

    BulkRoom(long capacity) {
        this.capacity = Math.min(capacity, Integer.MAX_VALUE);
    }

    /** Returns what gives the room back, or throws {@link UnavailableException}. */
    synchronized Runnable take(String caller, int bodyBytes) {
        int bytes = bodyBytes + (int) Math.min(MOST_OVERHEAD, (long) bodyBytes * OVERHEAD_FOR_EACH_BYTE);
        long free = capacity - held.size();
        if (bytes > free || held.count(caller) >= free) {
            throw new UnavailableException("Too many bulk writes are under way. Nothing was changed.", null);
        }
        held.add(caller, bytes);
        return () -> giveBack(caller, bytes);
    }

    private synchronized void giveBack(String caller, int bytes) {
        held.remove(caller, bytes);
    }
}
