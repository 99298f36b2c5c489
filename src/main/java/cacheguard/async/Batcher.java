package cacheguard.async;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Lets callers that wait at the same moment share one trip to a server.
 *
 * <p>An item leaves at once when nothing is under way, and otherwise with all that queued meanwhile, so batches grow
 * with the load and an idle service waits on no timer. An item never joins a trip that began before it arrived.
 */
public final class Batcher<I, O> {

    private static final long NOBODY = 0;

    private record Waiter<I, O>(I item, CompletableFuture<O> result) {}

    private final Executor executor;
    private final int maxSize;
    private final Executor afterPatience;
    private final Function<List<I>, CompletionStage<List<O>>> trip;

    private List<Waiter<I, O>> queue = new ArrayList<>();
    private boolean underWay;
    private long tripsBegun;
    /** The number of the trip that holds up the next one. */
    private long holder = NOBODY;

    private boolean watched;

    /**
     * Creates a batcher whose trips start on the executor.
     *
     * @param maxSize a batch of this size leaves without waiting for its turn
     * @param patience a trip holds up the next one for this long at least, and for twice as long at most
     * @param trip returns one result for each item, in their order; its failure fails them all
     */
    public Batcher(
            Executor executor, int maxSize, Duration patience, Function<List<I>, CompletionStage<List<O>>> trip) {
        this.executor = executor;
        this.maxSize = maxSize;
        this.afterPatience = CompletableFuture.delayedExecutor(patience.toNanos(), TimeUnit.NANOSECONDS, executor);
        this.trip = trip;
    }

    public synchronized CompletableFuture<O> submit(I item) {
        Waiter<I, O> waiter = new Waiter<>(item, new CompletableFuture<>());
        queue.add(waiter);
        if (queue.size() >= maxSize) {
            List<Waiter<I, O>> full = takeQueue();
            executor.execute(() -> send(full, NOBODY));
        } else if (!underWay) {
            underWay = true;
            executor.execute(this::sendQueued);
        }
        return waiter.result();
    }

    private void sendQueued() {
        List<Waiter<I, O>> batch;
        long number;
        synchronized (this) {
            if (queue.isEmpty()) {
                underWay = false;
                return;
            }
            batch = takeQueue();
            number = ++tripsBegun;
            holder = number;
            if (!watched) {
                watch();
            }
        }
        send(batch, number);
    }

    /** One timer looks at whichever trip is under way. A timer for each would wake a thread on every trip. */
    private synchronized void watch() {
        long seen = holder;
        watched = seen != NOBODY;
        if (watched) {
            afterPatience.execute(() -> {
                endTurn(seen);
                watch();
            });
        }
    }

    private void endTurn(long number) {
        synchronized (this) {
            if (number == NOBODY || number != holder) {
                return;
            }
            holder = NOBODY;
        }
        executor.execute(this::sendQueued);
    }

    private List<Waiter<I, O>> takeQueue() {
        List<Waiter<I, O>> taken = queue;
        queue = new ArrayList<>();
        return taken;
    }

    private void send(List<Waiter<I, O>> batch, long number) {
        List<I> items = batch.stream().map(Waiter::item).toList();
        Futures.whenDone(CompletableFuture.completedFuture(items).thenCompose(trip), (results, failure) -> {
            // First, so that the server has work while these results are handed out.
            endTurn(number);
            for (int i = 0; i < batch.size(); i++) {
                if (failure == null) {
                    batch.get(i).result().complete(results.get(i));
                } else {
                    batch.get(i).result().completeExceptionally(failure);
                }
            }
        });
    }
}
