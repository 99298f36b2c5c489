package shop.catalog.stock.write;

import static java.util.Objects.requireNonNull;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.GuardedCache;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import shop.catalog.stock.StockLevel;
import shop.catalog.stock.write.ProductQueue.Batch;
import shop.catalog.stock.write.StockBatchService.Commit;

/** The one way to change stock: queues a write, commits it with others, evicts what moved, and then answers. */
@Startup
@Singleton
public class StockWrites {

    /** How long a write that met a lock rests before its next try. */
    private static final long REST_MILLIS = 20;

    private final StockWriteConfig config;
    private final StockBatchService service;
    private final DatabaseGuard database;
    private final GuardedCache<Long, StockLevel> cache;
    private final ExecutorService executor;
    private final AtomicBoolean wakeScheduled = new AtomicBoolean();
    private final ProductQueue<QueuedWrite<?>> queue;
    private final Map<StockEvent, Counter> counters = new EnumMap<>(StockEvent.class);

    StockWrites(
            StockWriteConfig config,
            StockBatchService service,
            DatabaseGuard database,
            GuardedCache<Long, StockLevel> cache,
            ExecutorService executor,
            MeterRegistry registry) {
        this.config = config;
        this.service = service;
        this.database = database;
        this.cache = cache;
        this.executor = executor;
        this.queue = new ProductQueue<>(config, queued -> queued.write().products());
        for (StockEvent event : StockEvent.values()) {
            counters.put(event, event.register(registry));
        }
        registry.gauge("catalog.stock.writes.waiting", queue, ProductQueue::size);
    }

    /** Fails with the write's own refusal, or with {@link UnavailableException}. */
    public <T> Uni<T> submit(StockWrite<T> write) {
        return enqueue(write, true);
    }

    /** For work that can be done later: fails with {@link UnavailableException} instead of waiting for a stuck row. */
    public <T> Uni<T> submitUnlessLocked(StockWrite<T> write) {
        return enqueue(write, false);
    }

    private <T> Uni<T> enqueue(StockWrite<T> write, boolean patient) {
        return Futures.toUni(() -> {
            long deadline = System.nanoTime() + config.maxWait().toNanos();
            QueuedWrite<T> queued = new QueuedWrite<>(write, deadline, patient, new CompletableFuture<>());
            if (queue.offer(queued)) {
                dispatch();
            } else {
                shed(queued, StockEvent.FULL);
            }
            return queued.answer();
        });
    }

    private void dispatch() {
        for (Batch<QueuedWrite<?>> batch = queue.poll(); batch != null; batch = queue.poll()) {
            start(batch);
        }
    }

    private void start(Batch<QueuedWrite<?>> batch) {
        List<QueuedWrite<?>> writes = shedOverdue(batch.writes());
        if (writes.isEmpty()) {
            finish(batch, List.of(), Map.of());
            return;
        }
        Futures.whenDone(
                database.submit(Lane.CRITICAL, () -> service.commit(writes, batch.awaited())), (commit, failure) -> {
                    if (failure == null) {
                        finish(batch, commit.blocked(), commit.holders());
                        answer(commit);
                    } else {
                        finish(batch, List.of(), Map.of());
                        writes.forEach(write -> write.fail(failure));
                    }
                });
    }

    private void finish(Batch<QueuedWrite<?>> batch, List<QueuedWrite<?>> blocked, Map<Long, String> holders) {
        queue.finish(batch, blocked, holders);
        if (queue.needsWaking() && wakeScheduled.compareAndSet(false, true)) {
            CompletableFuture.delayedExecutor(REST_MILLIS, TimeUnit.MILLISECONDS, executor)
                    .execute(this::wake);
        }
        // An open breaker refuses at once, so going on in this thread would nest one call for each batch.
        executor.execute(this::dispatch);
    }

    private void wake() {
        wakeScheduled.set(false);
        long now = System.nanoTime();
        List<QueuedWrite<?>> dropped = queue.wake(
                queued -> !queued.patient() || queued.isOverdue(now),
                queued -> queued.write().partial());
        for (QueuedWrite<?> write : dropped) {
            if (write.patient()) {
                count(StockEvent.LOCKED);
            }
            write.fail(
                    new UnavailableException("Another transaction has locked this stock. Nothing was changed.", null));
        }
        dispatch();
    }

    private void answer(Commit commit) {
        commit.events().forEach(this::count);
        Uni<Void> evicted =
                commit.movedKeys().isEmpty() ? Uni.createFrom().voidItem() : cache.evict(commit.movedKeys());
        Futures.whenDone(
                evicted.subscribeAsCompletionStage(),
                (done, failure) -> commit.answers().forEach(Runnable::run));
    }

    private List<QueuedWrite<?>> shedOverdue(List<QueuedWrite<?>> writes) {
        long now = System.nanoTime();
        List<QueuedWrite<?>> inTime = new ArrayList<>();
        for (QueuedWrite<?> write : writes) {
            if (write.isOverdue(now)) {
                shed(write, StockEvent.OVERDUE);
            } else {
                inTime.add(write);
            }
        }
        return inTime;
    }

    private void shed(QueuedWrite<?> write, StockEvent reason) {
        count(reason);
        write.fail(new UnavailableException("Too many writes are waiting for stock. Nothing was changed.", null));
    }

    private void count(StockEvent event) {
        requireNonNull(counters.get(event)).increment();
    }
}
