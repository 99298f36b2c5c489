package cacheguard.cache.coherence;

import static java.util.Objects.requireNonNull;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.Dependency;
import cacheguard.cache.Document;
import cacheguard.cache.metrics.Activity;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.Stores;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Compares what the cache would answer with the database, and evicts what differs.
 *
 * <p>The change log leaves no room for a difference, so one means a change that it cannot see: a loader that reads an
 * untracked table, or a write to Redis by someone else.
 */
public final class Reconciler {

    /**
     * The outcome of one comparison.
     *
     * @param checked how many keys had a copy to compare
     */
    public record Outcome(int checked, List<String> repaired) {}

    /** What is needed of a copy, without its bytes. */
    private record Held(String key, long stamp, List<Dependency> dependencies, String tag) {}

    private static final Logger LOG = Logger.getLogger(Reconciler.class);
    private static final int REMEMBERED_KEYS = 5000;

    private final Stores stores;
    private final BatchedLoader loader;
    private final Coherence coherence;
    private final Function<Collection<String>, Uni<Void>> eviction;
    private final Set<String> recentlyRead = new LinkedHashSet<>();

    public Reconciler(
            Stores stores,
            BatchedLoader loader,
            Coherence coherence,
            Function<Collection<String>, Uni<Void>> eviction) {
        this.stores = stores;
        this.loader = loader;
        this.coherence = coherence;
        this.eviction = eviction;
        stores.domain().traffic().onSlice(this::remember);
    }

    /** Picks keys at random among those that were read last. */
    public synchronized List<String> sample(int size) {
        List<String> keys = new ArrayList<>(recentlyRead);
        Collections.shuffle(keys);
        return keys.subList(0, Math.min(size, keys.size()));
    }

    /** Blocks. Copies, load, sync, in that order: a write in between then shows as a change, and not as a mismatch. */
    public Outcome reconcile(List<String> keys) {
        List<Held> copies = Futures.all(keys.stream().map(this::held).toList()).join().stream()
                .flatMap(List::stream)
                .filter(this::usable)
                .toList();
        if (copies.isEmpty()) {
            return new Outcome(0, List.of());
        }
        Map<String, CompletableFuture<String>> truth = Maps.toMap(
                Lists.transform(copies, Held::key),
                key -> loader.load(key).thenApply(found -> tag(found.orElse(null))));
        Futures.all(List.copyOf(truth.values())).join();
        List<Held> differing = copies.stream()
                .filter(held ->
                        !held.tag.equals(requireNonNull(truth.get(held.key)).join()))
                .toList();
        if (!differing.isEmpty()) {
            // A value that follows the clock is logged just after it has changed, and has one lease for that.
            Uninterruptibles.sleepUninterruptibly(coherence.lease());
        }
        if (!coherence.renewLease().join()) {
            throw new UnavailableException("The database cannot be reached.", null);
        }
        List<String> wrong = differing.stream()
                .filter(this::usable)
                .map(Held::key)
                .distinct()
                .toList();
        stores.domain().metrics().count(CacheEvent.RECONCILED_KEYS, truth.size());
        stores.domain().metrics().count(CacheEvent.MISMATCHES, wrong.size());
        if (!wrong.isEmpty()) {
            LOG.warnf(
                    "%d copies of %s differed from the database, and are evicted. Its loader probably reads a table that it does not declare: call cache_track for that table.",
                    wrong.size(), stores.domain().name());
            eviction.apply(wrong).await().indefinitely();
        }
        return new Outcome(truth.size(), wrong);
    }

    private CompletableFuture<List<Held>> held(String key) {
        Optional<Copy> inMemory = Optional.ofNullable(stores.held(key));
        return stores.l2()
                .get(key)
                .thenApply(inRedis -> Stream.concat(inMemory.stream(), inRedis.stream())
                        .map(copy -> new Held(key, copy.stamp(), copy.dependencies(), tag(copy.document())))
                        .toList());
    }

    private boolean usable(Held held) {
        return held.stamp
                >= Math.max(
                        stores.changes().lastChange(held.key), stores.index().lastChange(held.dependencies));
    }

    /** Only a few absent keys, so that an attack does not crowd out the real ones. */
    private synchronized void remember(Activity slice) {
        recentlyRead.addAll(slice.found().counts().keySet());
        recentlyRead.addAll(slice.absent().top(10));
        Iterables.removeIf(
                Iterables.limit(recentlyRead, Math.max(0, recentlyRead.size() - REMEMBERED_KEYS)), key -> true);
    }

    private static String tag(@Nullable Document document) {
        return document == null ? "absent" : document.tag();
    }
}
