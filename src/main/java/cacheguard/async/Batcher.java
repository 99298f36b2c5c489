package cacheguard.async;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Lets callers that wait at the same moment share one trip to a server.
 *
 * <p>An item leaves at once while few trips are under way, and otherwise with all that queued meanwhile, so batches grow
 * with the load and an idle service waits on no timer. An item never joins a trip that began before it arrived.
 */
public final class Batcher<I, O> {

    /**
     * When a batch leaves.
     *
     * @param trips how many may be under way. More shorten the wait for a distant server, but each carries less
     * @param fewest a smaller batch leaves only when no trip is under way
     * @param most a batch of this size leaves without waiting for its turn
     * @param patience a trip holds up others for this long at least, and for twice as long at most
     */
    public record Limits(int trips, int fewest, int most, Duration patience) {

        public static Limits oneTrip(int most, Duration patience) {
            return new Limits(1, 1, most, patience);
        }
    }

    private record Waiter<I, O>(I item, CompletableFuture<O> result) {}

    private final Executor executor;
    private final Limits limits;
    private final Executor afterPatience;
    private final Function<List<I>, CompletionStage<List<O>>> trip;

    /** The numbers of the trips that hold up others. */
    private final Deque<Long> underWay = new ArrayDeque<>();

    private List<Waiter<I, O>> queue = new ArrayList<>();
    private long tripsBegun;
    private boolean leaving;
    private boolean watched;

    /**
     * Creates a batcher whose trips start on the executor.
     *
     * @param trip returns one result for each item, in their order; its failure fails them all
     */
    public Batcher(Executor executor, Limits limits, Function<List<I>, CompletionStage<List<O>>> trip) {
        this.executor = executor;
        this.limits = limits;
        this.afterPatience =
                CompletableFuture.delayedExecutor(limits.patience.toNanos(), TimeUnit.NANOSECONDS, executor);
        this.trip = trip;
    }

    public synchronized CompletableFuture<O> submit(I item) {
        Waiter<I, O> waiter = new Waiter<>(item, new CompletableFuture<>());
        queue.add(waiter);
        if (queue.size() >= limits.most) {
            List<Waiter<I, O>> full = takeQueue();
            executor.execute(() -> send(full, () -> {}));
        }
        leaveIfFree();
        return waiter.result();
    }

    private void leaveIfFree() {
        if (!leaving && underWay.size() < limits.trips && queue.size() >= (underWay.isEmpty() ? 1 : limits.fewest)) {
            leaving = true;
            executor.execute(this::sendQueued);
        }
    }

    private void sendQueued() {
        List<Waiter<I, O>> batch;
        long number;
        synchronized (this) {
            leaving = false;
            if (queue.isEmpty()) {
                return;
            }
            batch = takeQueue();
            number = ++tripsBegun;
            underWay.add(number);
            if (!watched) {
                watch();
            }
        }
        send(batch, () -> endTurns(ended -> ended == number));
    }

    /** One timer looks at whichever trips are under way. A timer for each would wake a thread on every trip. */
    private synchronized void watch() {
        long seen = tripsBegun;
        watched = !underWay.isEmpty();
        if (watched) {
            afterPatience.execute(() -> {
                endTurns(stalled -> stalled <= seen);
                watch();
            });
        }
    }

    private synchronized void endTurns(Predicate<Long> numbers) {
        underWay.removeIf(numbers);
        leaveIfFree();
    }

    private List<Waiter<I, O>> takeQueue() {
        List<Waiter<I, O>> taken = queue;
        queue = new ArrayList<>();
        return taken;
    }

    private void send(List<Waiter<I, O>> batch, Runnable endTurn) {
        List<I> items = batch.stream().map(Waiter::item).toList();
        Futures.whenDone(CompletableFuture.completedFuture(items).thenCompose(trip), (results, failure) -> {
            // First, so that the server has work while these results are handed out.
            endTurn.run();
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
