package cacheguard.cache.coherence;

import cacheguard.cache.coherence.ChangeLog.SyncReply;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Holds back answers to writes until every other lease holder has applied them. */
final class Acknowledgements {

    private record Waiter(long position, CompletableFuture<Boolean> reached) {}

    /** In order of position, since syncs happen one after another. */
    private final Deque<Waiter> waiters = new ArrayDeque<>();

    /** Positions of instances that no sync has named as holders yet. */
    private final Map<UUID, Long> heard = new HashMap<>();

    private Map<UUID, Long> holders = new HashMap<>();
    private boolean settled;

    /** Takes the holders from a sync. Each writer is released once they all have reached that sync's position. */
    void synced(SyncReply reply, List<CompletableFuture<Boolean>> writers) {
        synchronized (this) {
            Map<UUID, Long> previous = holders;
            holders = new HashMap<>(reply.others());
            holders.replaceAll((instance, reported) -> Math.max(
                    reported, Math.max(previous.getOrDefault(instance, 0L), heard.getOrDefault(instance, 0L))));
            heard.clear();
            settled = reply.settled();
            writers.forEach(writer -> waiters.add(new Waiter(reply.lastPosition(), writer)));
        }
        release();
    }

    void heard(UUID instance, long position) {
        synchronized (this) {
            if (holders.computeIfPresent(instance, (ignored, known) -> Math.max(known, position)) == null) {
                heard.merge(instance, position, Math::max);
            }
        }
        release();
    }

    synchronized boolean anyWaiting() {
        waiters.removeIf(waiter -> waiter.reached().isDone());
        return !waiters.isEmpty();
    }

    /** The position that would release a writer once every other holder has reported it. */
    synchronized OptionalLong awaited() {
        return settled && anyWaiting() ? OptionalLong.of(waiters.getFirst().position()) : OptionalLong.empty();
    }

    synchronized int otherHolders() {
        return holders.size();
    }

    synchronized Set<UUID> others() {
        return Set.copyOf(holders.keySet());
    }

    private void release() {
        List<Waiter> reached = new ArrayList<>();
        synchronized (this) {
            long slowest = holders.values().stream().min(Long::compare).orElse(Long.MAX_VALUE);
            while (settled && !waiters.isEmpty() && waiters.getFirst().position() <= slowest) {
                reached.add(waiters.removeFirst());
            }
        }
        reached.forEach(waiter -> waiter.reached().complete(true));
    }
}
