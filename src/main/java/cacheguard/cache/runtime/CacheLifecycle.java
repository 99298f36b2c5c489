package cacheguard.cache.runtime;

import static io.quarkus.scheduler.Scheduled.ConcurrentExecution.SKIP;

import cacheguard.async.Threads;
import cacheguard.async.Time;
import cacheguard.cache.Guarded;
import cacheguard.cache.coherence.Coherence;
import cacheguard.cache.penetration.KeyScanner;
import cacheguard.cache.runtime.ManagedCache.Upkeep;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import io.quarkus.scheduler.Scheduled;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/** Starts and stops the sync and the caches' background work. No kind of work waits for another. */
@Singleton
class CacheLifecycle {

    private static final Logger LOG = Logger.getLogger(CacheLifecycle.class);
    private static final int RECONCILED_KEYS = 50;

    private final CacheRegistry registry;
    private final Coherence coherence;
    private final KeyScanner scanner;
    private final Time time;
    private final Set<String> failing = ConcurrentHashMap.newKeySet();

    /** For work that must begin within a second or may take minutes, which a scheduled method can do neither of. */
    private final ScheduledExecutorService builders =
            Executors.newScheduledThreadPool(3, Threads.named("cache-builder"));

    private volatile boolean running;

    CacheLifecycle(CacheRegistry registry, Coherence coherence, KeyScanner scanner, Time time) {
        this.registry = registry;
        this.coherence = coherence;
        this.scanner = scanner;
        this.time = time;
    }

    /** Whether every cache has been preloaded once. It stays true whatever is lost later. */
    boolean warmed() {
        return running && stamped().allMatch(cache -> cache.preloader().warmed());
    }

    void start(@Observes @Priority(CacheAdmin.START_PRIORITY) StartupEvent event) {
        registry.all().stream()
                .filter(managed -> managed.upkeep() != null)
                .forEach(managed -> requireTracked(managed.cache().declared().guarded()));
        coherence.start();
        running = true;
        repeat(200, "preload", cache -> cache.preloader().maintain());
        repeat(200, "build the filter of", cache -> cache.stores().localFilter().maintain());
        repeat(
                2000,
                "update the Redis filter of",
                cache -> cache.stores().redisFilter().maintain());
    }

    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        running = false;
        builders.shutdownNow();
        coherence.stop();
    }

    @Scheduled(every = "1s", concurrentExecution = SKIP)
    void sampleAndResize() {
        registry.all().forEach(cache -> cache.domain().traffic().window(time.nanos()));
        stamped().map(Upkeep::stores).forEach(stores -> {
            stores.l1().resize();
            stores.markers().resize();
        });
    }

    @Scheduled(every = "1s", concurrentExecution = SKIP)
    void keepPins() {
        forEach("load the pins of", cache -> cache.preloader().keepPins());
    }

    @Scheduled(every = "10s", concurrentExecution = SKIP)
    void keepHouse() {
        forEach("write the view counts of", cache -> cache.views().write());
        forEach(
                "reconcile",
                cache -> cache.reconciler().reconcile(cache.reconciler().sample(RECONCILED_KEYS)));
    }

    void requireTracked(Guarded domain) {
        if (domain.tables().length == 0) {
            throw new IllegalStateException(
                    "The cache '" + domain.name()
                            + "' would never learn of a change. List the tables that its loader reads in @Guarded(tables = ...).");
        }
        for (String table : domain.tables()) {
            if (!scanner.tracks(domain.name(), table)) {
                throw new IllegalStateException(
                        "The cache '%1$s' would never learn of a change to the table '%2$s'. Check both spellings, or add to a migration: select cache_track('%2$s', '%1$s', '<key column>');"
                                .formatted(domain.name(), table));
            }
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // forEach catches the failures.
    private void repeat(long pauseMillis, String verb, Consumer<Upkeep> work) {
        builders.scheduleWithFixedDelay(() -> forEach(verb, work), 0, pauseMillis, TimeUnit.MILLISECONDS);
    }

    /** Rests while the database is away, and logs a run of failures once. */
    void forEach(String verb, Consumer<Upkeep> work) {
        stamped().filter(cache -> running && coherence.databaseReachable()).forEach(cache -> {
            String chore = verb + " " + cache.stores().domain().name();
            try {
                work.accept(cache);
                failing.remove(chore);
            } catch (RuntimeException | Error e) {
                // An executor never repeats a task that threw, and a filter build is where memory runs out first.
                if (failing.add(chore) && running && coherence.databaseReachable()) {
                    LOG.warnf("Could not %s, and will try again: %s", chore, e);
                }
            }
        });
    }

    private Stream<Upkeep> stamped() {
        return registry.all().stream().map(ManagedCache::upkeep).filter(Objects::nonNull);
    }
}
