package cacheguard.cache.runtime;

import cacheguard.async.Threads;
import cacheguard.async.Time;
import cacheguard.cache.avalanche.Preloader;
import cacheguard.cache.coherence.Coherence;
import cacheguard.cache.penetration.KeyScanner;
import cacheguard.cache.strategy.Stores;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Starts and stops the sync and the caches' background work. Each kind of work has a thread, so none delays another. */
@Singleton
public class CacheLifecycle {

    /** An observer of the start with a lower priority runs before the first sync. */
    public static final int START_PRIORITY = 2000;

    private static final int RECONCILED_KEYS = 50;
    private static final Duration SLICE = Duration.ofSeconds(1);
    private static final Duration RARELY = Duration.ofSeconds(10);
    private static final Duration OFTEN = Duration.ofMillis(200);
    private static final Duration SELDOM = Duration.ofSeconds(2);

    private final CacheRegistry registry;
    private final Coherence coherence;
    private final KeyScanner scanner;
    private final Time time;
    private final ScheduledExecutorService samples = thread("cache-traffic");
    private final ScheduledExecutorService housekeeping = thread("cache-housekeeping");
    private final ScheduledExecutorService preloads = thread("cache-preload");
    private final ScheduledExecutorService localFilters = thread("cache-filter");
    private final ScheduledExecutorService sharedFilters = thread("cache-shared-filter");
    private volatile boolean running;

    CacheLifecycle(CacheRegistry registry, Coherence coherence, KeyScanner scanner, Time time) {
        this.registry = registry;
        this.coherence = coherence;
        this.scanner = scanner;
        this.time = time;
    }

    /** Whether every cache has been preloaded once. It stays true whatever is lost later. */
    public boolean warmed() {
        return running && registry.stamped().stream().map(Upkeep::preloader).allMatch(Preloader::warmed);
    }

    void start(@Observes @Priority(START_PRIORITY) StartupEvent event) {
        registry.stamped()
                .forEach(cache -> requireTracked(cache.stores().domain().name()));
        coherence.start();
        registry.stamped().forEach(this::scheduleUpkeep);
        registry.all()
                .forEach(cache -> repeat(
                        samples,
                        SLICE,
                        new Chore(
                                "sample " + cache.name(),
                                () -> true,
                                () -> cache.domain().traffic().slice(time.nanos()))));
        running = true;
    }

    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        running = false;
        List.of(samples, housekeeping, preloads, localFilters, sharedFilters)
                .forEach(ScheduledExecutorService::shutdownNow);
        coherence.stop();
    }

    private void requireTracked(String domain) {
        if (!scanner.tracked(domain)) {
            throw new IllegalStateException("The cache '" + domain
                    + "' would never learn of a change. Call cache_track for its table in a migration.");
        }
    }

    private void scheduleUpkeep(Upkeep cache) {
        Stores stores = cache.stores();
        String name = stores.domain().name();
        repeat(preloads, OFTEN, "preload " + name, cache.preloader()::maintain);
        repeat(preloads, SELDOM, "load the pins of " + name, cache.preloader()::keepPins);
        repeat(housekeeping, RARELY, "write the view counts of " + name, cache.views()::write);
        repeat(
                housekeeping,
                RARELY,
                "reconcile " + name,
                () -> cache.reconciler().reconcile(cache.reconciler().sample(RECONCILED_KEYS)));
        repeat(preloads, SELDOM, "resize " + name, () -> {
            stores.l1().resize();
            stores.markers().resize();
        });
        repeat(localFilters, OFTEN, "build the filter of " + name, stores.localFilter()::maintain);
        repeat(sharedFilters, SELDOM, "update the Redis filter of " + name, stores.sharedFilter()::maintain);
    }

    private void repeat(ScheduledExecutorService thread, Duration pause, String description, Runnable work) {
        repeat(
                thread,
                pause,
                new Chore(description, () -> !thread.isShutdown() && coherence.databaseReachable(), work));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A chore catches its own failures.
    private static void repeat(ScheduledExecutorService thread, Duration pause, Chore chore) {
        thread.scheduleWithFixedDelay(chore, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static ScheduledExecutorService thread(String job) {
        return Executors.newSingleThreadScheduledExecutor(Threads.named(job));
    }
}
