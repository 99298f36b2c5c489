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
     * @param asked whether anyone woke the thread. If not, the round is empty
     * @param readers completes with whether the sync succeeded
     */
    record Round(boolean asked, CompletableFuture<Boolean> readers, List<CompletableFuture<Boolean>> writers) {}

    private final Semaphore wakeUps = new Semaphore(0);
    private CompletableFuture<Boolean> readers = new CompletableFuture<>();
    private List<CompletableFuture<Boolean>> writers = new ArrayList<>();

    synchronized CompletableFuture<Boolean> addReader() {
        wake();
        return readers;
    }

    synchronized CompletableFuture<Boolean> addWriter() {
        CompletableFuture<Boolean> writer = new CompletableFuture<>();
        writers.add(writer);
        wake();
        return writer;
    }

    /** Tells the readers who are waiting for the next sync that the last one failed. */
    void failReaders() {
        takeReaders().complete(false);
    }

    void wake() {
        wakeUps.release();
    }

    /** Returns when woken, or after the pause. */
    Round await(Duration pause) throws InterruptedException {
        boolean woken = wakeUps.tryAcquire(pause.toNanos(), TimeUnit.NANOSECONDS);
        synchronized (this) {
            Round round = new Round(wakeUps.drainPermits() > 0 || woken, takeReaders(), writers);
            writers = new ArrayList<>();
            return round;
        }
    }

    private synchronized CompletableFuture<Boolean> takeReaders() {
        CompletableFuture<Boolean> taken = readers;
        readers = new CompletableFuture<>();
        return taken;
    }
}
