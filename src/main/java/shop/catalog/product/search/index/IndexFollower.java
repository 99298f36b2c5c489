package shop.catalog.product.search.index;

import cacheguard.Service;
import cacheguard.UnavailableException;
import cacheguard.async.Threads;
import cacheguard.cache.runtime.CacheAdmin;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.search.SearchConfig;
import shop.catalog.product.search.index.Backlog.Work;
import shop.catalog.product.search.text.TextSearch;

/** The one thread that writes the index. It builds one, keeps it current, and builds another if that one breaks. */
@Singleton
class IndexFollower {

    private static final Logger LOG = Logger.getLogger(IndexFollower.class);
    private static final Duration IDLE = Duration.ofSeconds(1);
    /** While no list waits, a stream of writes shares one query and one reopening for this long. */
    private static final Duration GATHER = Duration.ofSeconds(1);

    private static final Duration DATABASE_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    /** Checksums are verified about each second, and less often as that takes longer. */
    private static final int VERIFY_ONE_IN = 200;

    private static final int RESTS_PER_STEP = 4;

    private final ProductIndex index;
    private final Backlog backlog;
    private final Scopes scopes;
    private final IndexRepository repository;
    private final IndexStall stall;
    private final TextSearch text;
    private final Path parent;
    private final Counter rebuilds;
    private final Thread thread = Threads.named("product-index").newThread(this::run);
    private final CountDownLatch stop = new CountDownLatch(1);
    private volatile @Nullable IndexFiles files;
    private volatile @Nullable Long behindSince;
    private Duration rebuildPause = IDLE;

    IndexFollower(
            ProductIndex index,
            Backlog backlog,
            Scopes scopes,
            IndexRepository repository,
            IndexStall stall,
            TextSearch text,
            SearchConfig config,
            MeterRegistry meters) {
        this.index = index;
        this.backlog = backlog;
        this.scopes = scopes;
        this.repository = repository;
        this.stall = stall;
        this.text = text;
        this.parent = config.directory().orElseGet(() -> Path.of(System.getProperty("java.io.tmpdir")));
        this.rebuilds = meters.counter(Service.NAME + ".index.rebuilds");
        Gauge.builder(Service.NAME + ".index.lag", this::lagSeconds)
                .baseUnit("seconds")
                .register(meters);
        Gauge.builder(Service.NAME + ".index.size", this::bytes)
                .baseUnit("bytes")
                .register(meters);
    }

    void start(@Observes @Priority(CacheAdmin.START_PRIORITY + 1) StartupEvent event) {
        // Before the first scan, so that no change falls between the two.
        backlog.listen();
        thread.start();
    }

    void stop(@Observes ShutdownEvent event) throws InterruptedException {
        // No interrupt, which would close the files under the lists that are still reading them.
        stop.countDown();
        backlog.wake();
        thread.join(5000);
    }

    private void run() {
        try {
            while (!stoppedWithin(Duration.ZERO)) {
                behindSince = behindSince == null ? Long.valueOf(System.nanoTime()) : behindSince;
                try (IndexFiles opened = IndexFiles.create(parent)) {
                    files = opened;
                    follow(opened);
                } catch (IOException | RuntimeException | VirtualMachineError | AssertionError e) {
                    // A mapped file that was cut short fails with an InternalError.
                    index.broke();
                    rebuilds.increment();
                    LOG.errorf(
                            e, "The product index in %s is broken, and will be built again. Is the disk full?", parent);
                    stoppedWithin(rebuildPause);
                    rebuildPause = Collections.min(List.of(rebuildPause.multipliedBy(2), LONGEST_PAUSE));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void follow(IndexFiles opened) throws IOException, InterruptedException {
        Indexer indexer = new Indexer(opened, repository, new ProductDocuments(text), scopes);
        long verifyAt = System.nanoTime();
        while (!stoppedWithin(Duration.ZERO)) {
            Work work = backlog.take(indexer.scanning() ? Duration.ZERO : IDLE);
            if (behindSince == null && !work.isEmpty()) {
                behindSince = work.since;
            }
            insist(() -> indexer.apply(work));
            // Also to let go of segments that have been merged. A scan keeps its own to the end.
            boolean changed = !work.isEmpty() || work.position > index.stamp();
            if (indexer.built() && (changed || (!indexer.scanning() && opened.changed()))) {
                index.publish(indexer.snapshot(work.position));
            }
            if (indexer.scanning()) {
                insist(() -> scanStep(indexer));
                if (!indexer.scanning()) {
                    index.publish(indexer.snapshot(work.position));
                    opened.endBulk();
                    rebuildPause = IDLE;
                }
            }
            if (!indexer.scanning()) {
                behindSince = null;
                index.awaitDemand(GATHER);
            }
            long now = System.nanoTime();
            if (now - verifyAt > 0) {
                opened.verify();
                verifyAt = now
                        + Math.min(IDLE.toNanos() + (System.nanoTime() - now) * VERIFY_ONE_IN, LONGEST_PAUSE.toNanos());
            }
        }
    }

    /** A scan that finds nothing to do, as after a flush, leaves the CPU to the caches unless somebody wants a list. */
    private void scanStep(Indexer indexer) throws IOException, InterruptedException {
        long start = System.nanoTime();
        if (!indexer.scanStep() && indexer.scanning()) {
            index.awaitDemand(Duration.ofNanos(System.nanoTime() - start).multipliedBy(RESTS_PER_STEP));
        }
    }

    /** Waits out the database. Lists go on meanwhile, from what is indexed. */
    private void insist(Step step) throws IOException, InterruptedException {
        while (true) {
            try {
                step.take();
                stall.end();
                return;
            } catch (UnavailableException e) {
                if (stoppedWithin(DATABASE_PAUSE)) {
                    throw new InterruptedException();
                }
                stall.note(e);
                index.releaseWaiters();
            }
        }
    }

    private boolean stoppedWithin(Duration pause) throws InterruptedException {
        return stop.await(pause.toNanos(), TimeUnit.NANOSECONDS);
    }

    private double lagSeconds() {
        Long since = behindSince;
        return since == null ? 0 : (System.nanoTime() - since) / 1e9;
    }

    private long bytes() {
        IndexFiles current = files;
        return current == null ? 0 : current.bytes();
    }

    private interface Step {
        void take() throws IOException, InterruptedException;
    }
}
