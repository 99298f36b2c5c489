package cacheguard.cache.coherence;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.Document;
import cacheguard.cache.metrics.Activity;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.L1Copy;
import cacheguard.cache.strategy.Infrastructure;
import cacheguard.cache.strategy.Stores;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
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

    /** The tags of a key's copies, as they were under this last change. */
    private record Held(String key, long lastChange, Set<String> tags) {}

    private static final String ABSENT = "absent";
    private static final int REMEMBERED_KEYS = 5000;

    private final Stores stores;
    private final DirectLoader loader;
    private final Infrastructure shared;
    private final Set<String> recentlyRead = new LinkedHashSet<>();

    public Reconciler(Stores stores, DirectLoader loader, Infrastructure shared) {
        this.stores = stores;
        this.loader = loader;
        this.shared = shared;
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
                .filter(held -> !held.tags.isEmpty())
                .toList();
        if (copies.isEmpty()) {
            return new Outcome(0, List.of());
        }
        Map<String, Document> truth = loader.load(copies.stream().map(Held::key).toList());
        if (!shared.coherence().renewLease().join()) {
            throw new UnavailableException("The database cannot be reached.", null);
        }
        List<String> wrong = copies.stream()
                .filter(held -> stores.changes().lastChange(held.key) == held.lastChange)
                .filter(held -> !held.tags.equals(Set.of(tag(truth.get(held.key)))))
                .map(Held::key)
                .toList();
        stores.domain().metrics().count(CacheEvent.RECONCILED_KEYS, copies.size());
        stores.domain().metrics().count(CacheEvent.MISMATCHES, wrong.size());
        if (!wrong.isEmpty()) {
            shared.invalidations().evict(stores.domain().name(), wrong).await().indefinitely();
        }
        return new Outcome(copies.size(), wrong);
    }

    private CompletableFuture<Held> held(String key) {
        long lastChange = stores.changes().lastChange(key);
        Set<String> tags = new HashSet<>();
        L1Copy local = stores.l1().get(key, lastChange);
        if (local != null) {
            tags.add(tag(local.answer().document()));
        }
        if (stores.localFilter().rulesOut(key) || stores.markers().covers(key, lastChange)) {
            tags.add(ABSENT);
        }
        CompletableFuture<Optional<Copy>> inRedis =
                stores.l2().inUse() ? stores.l2().get(key) : CompletableFuture.completedFuture(Optional.empty());
        return inRedis.exceptionally(failure -> Optional.empty()).thenApply(found -> {
            found.filter(copy -> copy.stamp() >= lastChange).ifPresent(copy -> tags.add(tag(copy.document())));
            return new Held(key, lastChange, tags);
        });
    }

    /** Only a few absent keys, so that an attack does not crowd out the real ones. */
    private synchronized void remember(Activity slice) {
        recentlyRead.addAll(slice.found().counts().keySet());
        recentlyRead.addAll(slice.absent().top(10));
        Iterables.removeIf(
                Iterables.limit(recentlyRead, Math.max(0, recentlyRead.size() - REMEMBERED_KEYS)), key -> true);
    }

    private static String tag(@Nullable Document document) {
        return document == null ? ABSENT : document.tag();
    }
}
