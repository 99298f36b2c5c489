package shop.catalog.feed;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multiset;
import java.time.Duration;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Holds the readers that have seen everything, each as a future, until this instance hears of a change for them. */
final class WaitingRoom {

    static final int MOST = 5000;
    static final int MOST_FOR_ONE = 2000;

    private final Executor waker;
    private final Map<Audience, Long> lastChanges = new EnumMap<>(Audience.class);
    private final Multimap<Audience, CompletableFuture<OptionalLong>> waiting =
            MultimapBuilder.enumKeys(Audience.class).hashSetValues().build();
    private final Multiset<String> subjects = HashMultiset.create();
    private boolean closed;

    WaitingRoom(Executor waker) {
        this.waker = waker;
    }

    /**
     * Completes with a position to read on from, once there is a change after this one. All whom one change wakes get
     * the position just before it, and so share their search. Completes with none if the wait is over first.
     */
    synchronized CompletableFuture<OptionalLong> enter(Reader reader, long position, Duration patience) {
        if (closed || patience.isNegative() || patience.isZero()) {
            return CompletableFuture.completedFuture(OptionalLong.empty());
        }
        if (hasNews(reader.audience(), position)) {
            return CompletableFuture.completedFuture(OptionalLong.of(position));
        }
        if (size() >= MOST || subjects.count(reader.subject()) >= MOST_FOR_ONE) {
            throw new UnavailableException("Too many readers are waiting for changes.", null);
        }
        CompletableFuture<OptionalLong> seat = new CompletableFuture<OptionalLong>()
                .completeOnTimeout(OptionalLong.empty(), patience.toNanos(), TimeUnit.NANOSECONDS);
        waiting.put(reader.audience(), seat);
        subjects.add(reader.subject());
        Futures.whenDone(seat, (outcome, failure) -> leave(reader, seat));
        return seat;
    }

    synchronized boolean hasNews(Audience audience, long position) {
        return lastChanges.getOrDefault(audience, 0L) > position;
    }

    synchronized void changed(Audience audience, long position) {
        lastChanges.merge(audience, position, Math::max);
        release(audience, OptionalLong.of(position - 1));
    }

    /** Ends every wait, and lets none begin. */
    synchronized void close() {
        closed = true;
        for (Audience audience : Audience.values()) {
            release(audience, OptionalLong.empty());
        }
    }

    synchronized int size() {
        return subjects.size();
    }

    /** On another thread, since the one that tells of a change holds up every write meanwhile. */
    private void release(Audience audience, OptionalLong outcome) {
        Collection<CompletableFuture<OptionalLong>> seats = waiting.removeAll(audience);
        if (!seats.isEmpty()) {
            waker.execute(() -> seats.forEach(seat -> seat.complete(outcome)));
        }
    }

    private synchronized void leave(Reader reader, CompletableFuture<OptionalLong> seat) {
        waiting.remove(reader.audience(), seat);
        subjects.remove(reader.subject());
    }
}
