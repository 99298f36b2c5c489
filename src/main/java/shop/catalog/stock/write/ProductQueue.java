package shop.catalog.stock.write;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes writes wait for a product here, where waiting is cheap, instead of on a row lock with a connection each.
 *
 * <p>A write joins the line of its busiest product. A line is in one batch at a time, so a flood on one product takes
 * one connection, or two while an order that came before the flood is under way. Lines take turns, and share a batch
 * only when there are more of them than free batches.
 *
 * <p>A write that meets a locked row comes back, to the head of that product's line. While the row is stuck, the line
 * rests, and each time it is woken it sends only its first write to try again.
 *
 * @param <T> a write
 */
final class ProductQueue<T> {

    /** Writes for one transaction, the lines that they came from, and the products whose rows it may wait for. */
    record Batch<T>(List<T> writes, List<Long> lines, Set<Long> awaited) {}

    private final StockWriteConfig limits;
    private final Function<T, Set<Long>> productsOf;
    private final Multiset<Long> demand = HashMultiset.create();
    private final Map<Long, Deque<T>> lines = new HashMap<>();
    private final Queue<Long> turns = new ArrayDeque<>();
    private final List<Long> resting = new ArrayList<>();
    private final Contention contention = new Contention();

    /** Writes that met a lock of their own, on a key or a reservation, and so must not hold up a line. */
    private final List<T> aside = new ArrayList<>();

    private int unfinished;
    private int batches;

    ProductQueue(StockWriteConfig limits, Function<T, Set<Long>> productsOf) {
        this.limits = limits;
        this.productsOf = productsOf;
    }

    /** Adds a write, or returns false if there is no room for it. */
    synchronized boolean offer(T write) {
        Long busiest = busiest(write);
        if (unfinished >= limits.maxTotal() || demand.count(busiest) >= limits.maxPerProduct()) {
            return false;
        }
        enter(write);
        join(busiest).add(write);
        return true;
    }

    /** Returns a batch that may start now, which the caller must {@link #finish}, or null if there is none. */
    synchronized @Nullable Batch<T> poll() {
        if (turns.isEmpty() || batches >= limits.transactions()) {
            return null;
        }
        // Lines in one batch wait for each other's locks, so they stay apart while each can have its own.
        int sharing = turns.size() > limits.transactions() - batches ? turns.size() : 1;
        batches++;
        Batch<T> batch = new Batch<>(new ArrayList<>(), new ArrayList<>(), new HashSet<>());
        int room = limits.batchSize();
        while (room > 0 && batch.lines().size() < sharing) {
            Long product = turns.remove();
            batch.lines().add(product);
            Queue<T> line = line(product);
            while (room > 0 && !line.isEmpty()) {
                T write = line.remove();
                batch.writes().add(write);
                Set<Long> products = productsOf.apply(write);
                room -= products.size();
                if (contention.isStuck(product)) {
                    break;
                }
                products.stream().filter(contention::isContested).forEach(batch.awaited()::add);
            }
        }
        return batch;
    }

    /**
     * Frees a batch's place, and sends what is left of its lines to the back.
     *
     * @param blocked its writes that met a lock, in their order
     * @param holders for each product that was locked, by whom
     */
    synchronized void finish(Batch<T> batch, List<T> blocked, Map<Long, String> holders) {
        batches--;
        Set<Long> tried = new HashSet<>();
        batch.writes().forEach(write -> tried.addAll(productsOf.apply(write)));
        tried.forEach(product ->
                contention.note(product, holders.get(product), batch.awaited().contains(product)));

        List<Long> returning = new ArrayList<>(batch.lines());
        for (T write : Lists.reverse(blocked)) {
            enter(write);
            Long obstacle = productsOf.apply(write).stream()
                    .filter(holders::containsKey)
                    .min(Comparator.comparing(contention::isContested).thenComparing(Comparator.naturalOrder()))
                    .orElse(null);
            if (obstacle == null) {
                aside.add(write);
                continue;
            }
            if (!lines.containsKey(obstacle)) {
                returning.add(obstacle);
            }
            line(obstacle).addFirst(write);
        }
        batch.writes().forEach(this::leave);
        returning.forEach(product -> place(product, contention.isStuck(product) ? resting : turns));
    }

    synchronized boolean needsWaking() {
        return !resting.isEmpty() || !aside.isEmpty();
    }

    /**
     * Gives the writes that met a lock another turn, and returns those that get none: the ones that give up, and any
     * beyond one product's share, so that locked rows cannot fill the queue.
     *
     * @param partial the writes that can go on without a locked row. They move to the head, where a write is tried
     */
    synchronized List<T> wake(Predicate<T> givesUp, Predicate<T> partial) {
        List<T> dropped = new ArrayList<>();
        int room = limits.maxPerProduct();
        for (Long product : resting) {
            Queue<T> line = line(product);
            List<T> waiting = new ArrayList<>(line);
            waiting.sort(Comparator.comparing(write -> !partial.test(write)));
            line.clear();
            for (T write : waiting) {
                (givesUp.test(write) || --room < 0 ? dropped : line).add(write);
            }
            place(product, turns);
        }
        resting.clear();
        for (T write : aside) {
            (givesUp.test(write) ? dropped : join(busiest(write))).add(write);
        }
        aside.clear();
        dropped.forEach(this::leave);
        return dropped;
    }

    /** Counts the writes that wait or are under way. */
    synchronized int size() {
        return unfinished;
    }

    private Long busiest(T write) {
        return Collections.max(
                productsOf.apply(write),
                Comparator.<Long>comparingInt(demand::count).thenComparing(Comparator.reverseOrder()));
    }

    private void enter(T write) {
        unfinished++;
        demand.addAll(productsOf.apply(write));
    }

    private void leave(T write) {
        unfinished--;
        for (Long product : productsOf.apply(write)) {
            if (demand.remove(product, 1) == 1) {
                contention.forget(product);
            }
        }
    }

    /** Returns a product's line, and gives it a turn if it is new. */
    private Queue<T> join(Long product) {
        if (!lines.containsKey(product)) {
            turns.add(product);
        }
        return line(product);
    }

    private void place(Long product, Collection<Long> next) {
        if (line(product).isEmpty()) {
            lines.remove(product);
        } else {
            next.add(product);
        }
    }

    private Deque<T> line(Long product) {
        return lines.computeIfAbsent(product, absent -> new ArrayDeque<>());
    }
}
