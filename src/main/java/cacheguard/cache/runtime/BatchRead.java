package cacheguard.cache.runtime;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.Document;
import cacheguard.cache.TooLargeException;
import cacheguard.cache.store.Copy;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Collects the copies of one batch as they arrive, within a bound on its own bytes and one on those of all batches. */
final class BatchRead {

    static final long MAX_BYTES = 16 << 20;

    /** What the batches that are still waiting for a copy hold. */
    private static final AtomicLong HELD = new AtomicLong();

    private final CompletableFuture<List<Copy>> result = new CompletableFuture<>();
    private final Copy[] copies;
    private int missing;
    private long bytes;
    private boolean ended;

    private BatchRead(int size) {
        this.copies = new Copy[size];
        this.missing = size;
    }

    /** The first failure does not wait for the other parts, and lets go of those that have come. */
    static CompletableFuture<List<Copy>> of(List<CompletableFuture<Copy>> parts) {
        BatchRead batch = new BatchRead(parts.size());
        for (int i = 0; i < parts.size(); i++) {
            int place = i;
            Futures.whenDone(parts.get(i), (copy, failure) -> batch.add(place, copy, failure));
        }
        return batch.result;
    }

    private synchronized void add(int place, Copy copy, @Nullable Throwable failure) {
        if (ended) {
            return;
        } else if (failure != null) {
            end(failure);
            return;
        }
        copies[place] = copy;
        missing--;
        bytes += copy.bytes();
        long held = HELD.addAndGet(copy.bytes());
        if (bytes > MAX_BYTES && copies.length > 1) {
            end(new TooLargeException(MAX_BYTES));
        } else if (missing == 0) {
            end(null);
        } else if (held > 2 * MAX_BYTES && copy.bytes() > Document.LARGE) {
            end(new UnavailableException("Too many large batches are being read.", null));
        }
    }

    private void end(@Nullable Throwable failure) {
        List<Copy> all = failure == null ? List.of(copies) : List.of();
        ended = true;
        Arrays.fill(copies, null);
        HELD.addAndGet(-bytes);
        if (failure == null) {
            result.complete(all);
        } else {
            result.completeExceptionally(failure);
        }
    }
}
