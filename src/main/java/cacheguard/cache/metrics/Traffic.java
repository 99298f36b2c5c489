package cacheguard.cache.metrics;

import static java.util.Objects.requireNonNull;

import cacheguard.async.Futures;
import cacheguard.cache.ClientLimitException;
import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.cache.store.Copy;
import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/** Counts one domain's reads and samples their keys. Keys are users' text, so they never become metric labels. */
public final class Traffic {

    private static final int KEYS_PER_SLICE = 100;

    /** A shorter slice would pass for a quiet second, after which the samplers would pick every read. */
    private static final long SHORTEST_SLICE = TimeUnit.MILLISECONDS.toNanos(500);

    private final CacheMetrics metrics;
    private final KeySampler found = new KeySampler();
    private final KeySampler absent = new KeySampler();
    private final KeySampler misses = new KeySampler();
    private final KeySampler loads = new KeySampler();
    private final Window<Activity> window = new Window<>();
    private final List<Consumer<Activity>> listeners = new CopyOnWriteArrayList<>();
    private final Map<CacheEvent, Long> eventsSeen = new EnumMap<>(CacheEvent.class);
    private long foundInDatabaseSeen;
    private List<Activity> slices = List.of();
    private long slicedAt;
    private volatile Activity recent = Activity.NONE;

    public Traffic(CacheMetrics metrics) {
        this.metrics = metrics;
        metrics.gauge(
                "hottest.key.read.rate", () -> Window.perSecond(recent.found().highest()));
        metrics.gauge(
                "hottest.key.miss.rate", () -> Window.perSecond(recent.misses().highest()));
        metrics.gauge(
                "hottest.key.load.rate", () -> Window.perSecond(recent.loads().highest()));
    }

    /** All that a hit pays: one add and one random number. */
    public void answered(String key, Copy answer) {
        metrics.answered(answer);
        (answer.document() == null ? absent : found).offer(key);
    }

    /** Counts the outcome of a read that may go beyond this process. */
    public CompletableFuture<Copy> watch(String key, CompletableFuture<Copy> read) {
        return read.whenComplete((answer, failure) -> {
            if (failure == null) {
                answered(key, answer);
                if (answer.source() == Source.DATABASE && answer.document() != null) {
                    misses.offer(key);
                }
            } else if (Futures.cause(failure) instanceof ClientLimitException) {
                metrics.count(CacheEvent.LIMITED_READS);
            } else {
                metrics.count(CacheEvent.FAILED_READS);
                misses.offer(key);
            }
        });
    }

    /** Runs a query for these keys, and counts it. */
    public Map<String, Document> load(Set<String> keys, Function<Set<String>, Map<String, Document>> query) {
        keys.forEach(loads::offer);
        metrics.count(CacheEvent.LOADS);
        metrics.count(CacheEvent.LOADED_KEYS, keys.size());
        Map<String, Document> values = requireNonNull(metrics.loadDuration().record(() -> query.apply(keys)));
        metrics.count(CacheEvent.EMPTY_LOADS, keys.size() - values.size());
        return values;
    }

    /** The listener gets each slice once, with every sampled key. */
    public void onSlice(Consumer<Activity> listener) {
        listeners.add(listener);
    }

    /** The window as of the last slice. */
    public Activity recent() {
        return recent;
    }

    /** The slices of the window. Called each second, and for each report. */
    public synchronized List<Activity> window(long nanos) {
        if (slices.isEmpty() || nanos - slicedAt >= SHORTEST_SLICE) {
            return slice(nanos);
        }
        // A report must show a reconciliation that has just ended. Other events would run ahead of the sampled reads.
        Map<CacheEvent, Long> reconciled =
                eventsSinceSlice(EnumSet.of(CacheEvent.RECONCILED_KEYS, CacheEvent.MISMATCHES));
        Activity since = new Activity(Tally.EMPTY, Tally.EMPTY, Tally.EMPTY, Tally.EMPTY, 0, reconciled);
        List<Activity> current = new ArrayList<>(slices);
        int last = current.size() - 1;
        current.set(last, current.get(last).plus(since));
        return current;
    }

    /** Ends the current slice, and returns those of the window. */
    public synchronized List<Activity> slice(long nanos) {
        Map<CacheEvent, Long> events = eventsSinceSlice(EnumSet.allOf(CacheEvent.class));
        events.forEach((event, count) -> eventsSeen.merge(event, count, Long::sum));
        long foundInDatabase = metrics.found(Source.DATABASE) - foundInDatabaseSeen;
        foundInDatabaseSeen += foundInDatabase;
        Activity slice =
                new Activity(found.drain(), absent.drain(), misses.drain(), loads.drain(), foundInDatabase, events);
        listeners.forEach(listener -> listener.accept(slice));
        slicedAt = nanos;
        slices = window.add(nanos, slice.trimmed(KEYS_PER_SLICE));
        recent = Activity.sum(slices);
        return slices;
    }

    private Map<CacheEvent, Long> eventsSinceSlice(Set<CacheEvent> kinds) {
        return Maps.toMap(kinds, event -> metrics.total(event) - eventsSeen.getOrDefault(event, 0L));
    }
}
