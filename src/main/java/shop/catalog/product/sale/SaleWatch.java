package shop.catalog.product.sale;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.async.Threads;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.Coherence;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/**
 * Puts the start and the end of each sale into the change log, from where caches, lists and the feed learn of it as of
 * any write. Every instance watches, and the database lets the first one log it.
 *
 * <p>It does not poll. It sleeps until the next such moment, and asks again when a product changes, since only that can
 * bring an earlier one.
 */
@Singleton
class SaleWatch {

    /** A stream of writes costs one query in this time. It is also the pause after a failure. */
    private static final Duration STEP = Duration.ofMillis(200);

    /** In case the database's clock is set meanwhile. */
    private static final Duration LONGEST_SLEEP = Duration.ofSeconds(10);

    private static final Logger LOG = Logger.getLogger(SaleWatch.class);

    private final SaleRepository repository;
    private final DatabaseGuard database;
    private final Coherence coherence;
    private final Thread thread = Threads.named("sale-watch").newThread(this::watch);
    private volatile boolean productChanged;
    private boolean failing;

    SaleWatch(SaleRepository repository, DatabaseGuard database, Coherence coherence) {
        this.repository = repository;
        this.database = database;
        this.coherence = coherence;
    }

    void start(@Observes @Priority(CacheAdmin.START_PRIORITY + 1) StartupEvent event, ChangeIndex changes) {
        for (String domain : List.of("products", "product-drafts")) {
            changes.follow(domain).onChange(change -> productChanged = true);
        }
        // Before the first request, since Redis may hold prices from before a time when no instance ran.
        look();
        thread.start();
    }

    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        thread.interrupt();
        thread.join(1000);
    }

    private void watch() {
        try {
            while (!Thread.interrupted()) {
                productChanged = false;
                long pause = look().toNanos();
                sleepUntil(System.nanoTime() + pause);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void sleepUntil(long wake) throws InterruptedException {
        do {
            TimeUnit.NANOSECONDS.sleep(Math.min(wake - System.nanoTime(), STEP.toNanos()));
        } while (!productChanged && wake - System.nanoTime() > 0);
    }

    /** Logs what is due, and returns the time until the next look. */
    private Duration look() {
        if (!coherence.databaseReachable()) {
            return STEP;
        }
        try {
            Duration pause = query(() -> repository.untilDue(LONGEST_SLEEP));
            if (pause.isZero() && query(repository::logDue)) {
                // Wakes every instance now, not at its next sync.
                coherence.awaitVisible().subscribeAsCompletionStage().join();
            }
            failing = false;
            return pause;
        } catch (CompletionException e) {
            Throwable cause = Futures.cause(e);
            if (!failing && !(cause instanceof UnavailableException)) {
                LOG.warn("The start or end of a sale cannot be logged, and will be tried again.", cause);
                failing = true;
            }
            return STEP;
        }
    }

    /** In the lane that neither bulk writes nor housekeeping can fill. */
    private <T> T query(Supplier<T> statement) {
        return database.submit(Lane.CRITICAL, statement).join();
    }
}
