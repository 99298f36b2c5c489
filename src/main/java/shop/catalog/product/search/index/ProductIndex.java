package shop.catalog.product.search.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import cacheguard.Service;
import cacheguard.cache.coherence.Coherence;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.cached.QueryAnswer.Freshness;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The index as its readers see it.
 *
 * <p>It obeys the rule of every copy: under a lease, its stamp must cover the last change known when the request
 * arrived. Writes do not wait for the index. A list that comes too early does, for a catch-up that all of them share.
 */
@Singleton
public class ProductIndex {

    private record Waiter(BooleanSupplier condition, CompletableFuture<Boolean> met) {

        boolean settle() {
            return met.isDone() || (condition.getAsBoolean() && met.complete(true));
        }
    }

    private final Coherence coherence;
    private final Backlog backlog;
    private final IndexRefusals refusals;
    private final Duration patience;
    private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
    private final Semaphore demand = new Semaphore(0);
    private volatile @Nullable Snapshot snapshot;
    private volatile IndexState state = IndexState.STARTING;
    private volatile boolean everBuilt;

    ProductIndex(
            Coherence coherence,
            Backlog backlog,
            IndexRefusals refusals,
            DatabaseGuard database,
            MeterRegistry meters) {
        this.coherence = coherence;
        this.backlog = backlog;
        this.refusals = refusals;
        this.patience = database.limits(Lane.SEARCH).timeout();
        Gauge.builder(Service.NAME + ".index.documents", this::documents).register(meters);
        for (IndexState each : IndexState.values()) {
            Gauge.builder(Service.NAME + ".index.state", () -> state == each ? 1 : 0)
                    .tag("state", each.label())
                    .register(meters);
        }
    }

    public IndexState state() {
        return state;
    }

    /** Whether the index has every change by key that a list which arrives now must show. */
    public boolean isCurrent() {
        return coherence.leaseHeldAt(System.nanoTime()) && backlog.lastChange() <= stamp();
    }

    /**
     * Completes when the index is current, or else with why it is not. Never fails.
     *
     * @param sync whether to ask the database for changes even under a lease
     */
    public CompletableFuture<Freshness> awaitCurrent(boolean sync) {
        CompletableFuture<Boolean> lease =
                !sync && coherence.leaseHeldAt(System.nanoTime()) ? completedFuture(true) : coherence.renewLease();
        return lease.thenCompose(held -> held ? awaitStamp(backlog.lastChange()) : completedFuture(Freshness.STALE));
    }

    /** Reads the newest snapshot. Blocks, and fails with {@link UnavailableException} if there is none. */
    public <T> T read(IOFunction<Snapshot, T> reading) {
        Snapshot held = acquire();
        if (held.catchingUp()) {
            demand.release();
        }
        try (Closeable release = held.reader()::decRef) {
            return reading.apply(held);
        } catch (IOException | UncheckedIOException | InternalError e) {
            // The follower will find the damage by its checksums.
            throw refusals.broken(e);
        }
    }

    /** Completes once every change known now is listed, or there is no index to list it. */
    CompletableFuture<Boolean> awaitListed(Duration limit) {
        long needed = backlog.lastChange();
        return await(() -> snapshot == null || (stamp() >= needed && state == IndexState.READY), limit);
    }

    boolean everBuilt() {
        return everBuilt;
    }

    long stamp() {
        Snapshot current = snapshot;
        return current == null ? -1 : current.stamp();
    }

    void publish(Snapshot newer) throws IOException {
        newer.reader().incRef();
        everBuilt = true;
        replace(newer, newer.catchingUp() ? IndexState.CATCHING_UP : IndexState.READY);
    }

    void broke() {
        IOUtils.closeWhileHandlingException(() -> replace(null, IndexState.BROKEN));
    }

    /** Returns as soon as somebody waits for the index or lists from one that is catching up, and otherwise after the pause. */
    void awaitDemand(Duration pause) throws InterruptedException {
        demand.drainPermits();
        if (waiters.isEmpty()) {
            demand.tryAcquire(pause.toNanos(), TimeUnit.NANOSECONDS);
        }
    }

    void releaseWaiters() {
        waiters.removeIf(Waiter::settle);
    }

    private void replace(@Nullable Snapshot newer, IndexState now) throws IOException {
        Snapshot older = snapshot;
        // The state first: whoever sees the new stamp must not see the state of the old one.
        state = now;
        snapshot = newer;
        releaseWaiters();
        if (older != null) {
            older.reader().decRef();
        }
    }

    private Snapshot acquire() {
        while (true) {
            Snapshot current = snapshot;
            if (current == null) {
                throw state == IndexState.BROKEN ? refusals.broken(null) : refusals.starting();
            } else if (current.reader().tryIncRef()) {
                return current;
            }
        }
    }

    private CompletableFuture<Freshness> awaitStamp(long needed) {
        return await(() -> stamp() >= needed || state == IndexState.BROKEN || !coherence.databaseReachable(), patience)
                .thenApply(met -> {
                    if (stamp() >= needed) {
                        return Freshness.CURRENT;
                    }
                    return coherence.databaseReachable() ? Freshness.CATCHING_UP : Freshness.STALE;
                });
    }

    private CompletableFuture<Boolean> await(BooleanSupplier condition, Duration limit) {
        Waiter waiter = new Waiter(condition, new CompletableFuture<>());
        if (waiter.settle()) {
            return waiter.met();
        }
        waiters.add(waiter);
        demand.release();
        // Again, in case the index moved in between.
        waiter.settle();
        return waiter.met().completeOnTimeout(false, limit.toNanos(), TimeUnit.NANOSECONDS);
    }

    private int documents() {
        Snapshot current = snapshot;
        return current == null ? 0 : current.reader().numDocs();
    }
}
