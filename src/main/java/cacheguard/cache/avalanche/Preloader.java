package cacheguard.cache.avalanche;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.Document;
import cacheguard.cache.penetration.KeyScanner;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.StampedCache;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Fills a cache at start, after every change to its whole domain and on demand, before readers have to. */
public final class Preloader {

    private static final Logger LOG = Logger.getLogger(Preloader.class);

    /** One chunk is in flight at a time, which leaves the database to readers. */
    private static final int CHUNK = 250;

    private static final int FIRST_OR_LARGE_CHUNK = 8;
    private static final int ABSENT = 0;
    private static final int RANKS_PER_PAGE = 5000;

    private final StampedCache cache;
    private final Domain domain;
    private final ViewCounts views;
    private final KeyScanner scanner;
    private final Queue<List<String>> orders = new ConcurrentLinkedQueue<>();
    private volatile List<String> pins = List.of();
    private volatile long preloadedAt = -1;

    public Preloader(StampedCache cache, ViewCounts views, KeyScanner scanner) {
        this.cache = cache;
        this.domain = cache.stores().domain();
        this.views = views;
        this.scanner = scanner;
        domain.metrics().gauge("preloaded", () -> upToDate() ? 1 : 0);
        domain.metrics().gauge("pins", () -> pins.size());
    }

    /** Whether the first preload has ended. */
    public boolean warmed() {
        return preloadedAt >= 0;
    }

    /** Whether a preload has ended since the whole domain last changed. */
    public boolean upToDate() {
        return preloadedAt >= cache.stores().changes().lastWholeChange();
    }

    public List<String> pins() {
        return pins;
    }

    public void pin(List<String> keys) {
        pins = List.copyOf(keys);
    }

    /** Has {@link #preload} run in the background. */
    public void order(List<String> keys) {
        orders.add(keys);
    }

    /** Blocks while it preloads. After a failure, the next call finds what was already loaded in the cache. */
    public void maintain() {
        long lastWholeChange = cache.stores().changes().lastWholeChange();
        if (lastWholeChange > preloadedAt) {
            preload(List.of());
            preloadedAt = lastWholeChange;
        }
        for (List<String> keys = orders.poll(); keys != null; keys = orders.poll()) {
            preload(keys);
        }
    }

    /** Blocks. Brings back the pinned keys that have changed, expired or been pushed out. */
    public void keepPins() {
        load(pins);
    }

    /**
     * Blocks while it loads these keys, or with none the pinned and the most read. Until enough keys have been read,
     * the table's first ones make up the number.
     *
     * @return how many of the keys exist
     */
    public long preload(List<String> keys) {
        if (!keys.isEmpty()) {
            return load(keys);
        }
        int wanted = domain.policy().preload();
        Set<String> chosen = mostRead(wanted);
        if (chosen.size() < wanted) {
            scanner.first(domain.name(), wanted).stream()
                    .takeWhile(key -> chosen.size() < wanted)
                    .forEach(chosen::add);
        }
        return load(Stream.concat(pins.stream(), chosen.stream()).distinct().toList());
    }

    private Set<String> mostRead(int wanted) {
        Set<String> keys = new LinkedHashSet<>();
        ViewCounts.Rank last = ViewCounts.Rank.TOP;
        while (keys.size() < wanted) {
            List<ViewCounts.Rank> page = views.after(last, Math.min(RANKS_PER_PAGE, wanted - keys.size()));
            if (page.isEmpty()) {
                break;
            }
            page.forEach(rank -> keys.add(rank.key()));
            last = page.get(page.size() - 1);
        }
        return keys;
    }

    /** Ends early once large values alone would fill L1, since more of them would only push each other out. */
    private long load(List<String> keys) {
        long room = domain.policy().l1Size();
        long found = 0;
        int chunk = FIRST_OR_LARGE_CHUNK;
        for (int done = 0; done < keys.size() && room > 0; ) {
            List<Integer> sizes = Futures.all(keys.subList(done, Math.min(keys.size(), done + chunk)).stream()
                            .map(this::warm)
                            .toList())
                    .join();
            long large = sizes.stream()
                    .filter(size -> size > Document.LARGE)
                    .mapToLong(size -> size)
                    .sum();
            found += sizes.stream().filter(size -> size != ABSENT).count();
            done += sizes.size();
            room -= large;
            chunk = large > (long) Document.LARGE * sizes.size() ? FIRST_OR_LARGE_CHUNK : CHUNK;
        }
        return found;
    }

    /** Gives the size of the value. Only an outage fails it: one unreadable row must not keep an instance unready. */
    private CompletableFuture<Integer> warm(String key) {
        return cache.warm(key).thenApply(Copy::bytes).exceptionally(failure -> {
            Throwable cause = Futures.cause(failure);
            if (cause instanceof UnavailableException outage) {
                throw outage;
            }
            LOG.warnf(cause, "The preload of %s passes over a key that cannot be loaded", domain.name());
            return ABSENT;
        });
    }
}
