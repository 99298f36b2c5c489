package cacheguard.cache.runtime;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.Document;
import cacheguard.cache.TooLargeException;
import cacheguard.cache.store.Copy;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Collects the copies of one batch as they arrive, within a bound on its own bytes and one on those of all batches. */
final class BatchRead {

    static final long MAX_BYTES = 16 << 20;

    /** What the batches that are still waiting for a copy hold. */
    private static final AtomicLong HELD = new AtomicLong();

    private final CompletableFuture<List<Copy>> result = new CompletableFuture<>();
    private final Map<Integer, Copy> copies = new TreeMap<>();
    private final int size;
    private long bytes;
    private boolean ended;

    private BatchRead(int size) {
        this.size = size;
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
        copies.put(place, copy);
        bytes += copy.bytes();
        long held = HELD.addAndGet(copy.bytes());
        if (bytes > MAX_BYTES && size > 1) {
            end(new TooLargeException(MAX_BYTES));
        } else if (copies.size() == size) {
            end(null);
        } else if (held > 2 * MAX_BYTES && copy.bytes() > Document.LARGE) {
            end(new UnavailableException("Too many large batches are being read.", null));
        }
    }

    private void end(@Nullable Throwable failure) {
        List<Copy> all = List.copyOf(copies.values());
        ended = true;
        copies.clear();
        HELD.addAndGet(-bytes);
        if (failure == null) {
            result.complete(all);
        } else {
            result.completeExceptionally(failure);
        }
    }
}
