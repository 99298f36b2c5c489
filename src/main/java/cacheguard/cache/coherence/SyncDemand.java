package cacheguard.cache.coherence;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Collects who needs the next sync, so that they all share it, and wakes the sync thread for them. */
final class SyncDemand {

    /**
     * Those who asked before a sync began.
     *
     * @param readers completes with whether the sync succeeded
     */
    record Round(CompletableFuture<Boolean> readers, List<CompletableFuture<Boolean>> writers) {
        Round() {
            this(new CompletableFuture<>(), new ArrayList<>());
        }
    }

    private final Semaphore wakeUps = new Semaphore(0);
    private Round next = new Round();

    synchronized CompletableFuture<Boolean> addReader() {
        wake();
        return next.readers();
    }

    synchronized CompletableFuture<Boolean> addWriter() {
        CompletableFuture<Boolean> writer = new CompletableFuture<>();
        next.writers().add(writer);
        wake();
        return writer;
    }

    /** Tells the readers who are waiting for the next sync that the last one failed. */
    void failReaders() {
        CompletableFuture<Boolean> readers;
        synchronized (this) {
            readers = next.readers();
            next = new Round(new CompletableFuture<>(), next.writers());
        }
        readers.complete(false);
    }

    void wake() {
        wakeUps.release();
    }

    /** Returns when woken, or after the pause. */
    Round await(Duration pause) throws InterruptedException {
        wakeUps.tryAcquire(pause.toNanos(), TimeUnit.NANOSECONDS);
        synchronized (this) {
            wakeUps.drainPermits();
            Round round = next;
            next = new Round();
            return round;
        }
    }
}
