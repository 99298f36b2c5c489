package shop.catalog.product.search;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import cacheguard.async.EventLoop;
import cacheguard.async.Futures;
import cacheguard.async.Threads;
import cacheguard.async.Time;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.search.index.IndexRefusals;

/**
 * The threads that work out lists. They are few, so that reads by id keep the other cores, and clients take turns at
 * them. Only a few lists may wait for their items at once, which leaves reads by id their share of the loads too.
 */
@Singleton
class SearchLane {

    static final int MAX_WAITING = 1024;

    static final int MAX_LOADING = 8;

    private static final Duration HANDOVER = Duration.ofMillis(4);

    private record Job<T>(Supplier<CompletableFuture<T>> work, CompletableFuture<T> result, long submitted) {}

    private final IndexRefusals refusals;
    private final Duration patience;
    private final int maxUnderWay;
    private final Executor whenBusy;

    /** The client whose turn is next comes first. */
    private final Map<String, Deque<Job<?>>> clients = new LinkedHashMap<>();

    private int waiting;
    private int underWay;
    private boolean closed;

    @Inject
    SearchLane(SearchConfig config, DatabaseGuard database, IndexRefusals refusals, EventLoop loop) {
        this(
                config.threads().orElseGet(SearchLane::defaultThreads),
                database.limits(Lane.SEARCH).timeout(),
                refusals,
                oneCore() ? loop::afterSockets : Runnable::run,
                oneCore() ? new Handover(() -> loop.after(HANDOVER)) : Runnable::run);
    }

    /** Gives way to the work of {@code first}. While others wait, a result is handed over by {@code whenBusy}. */
    SearchLane(int threads, Duration patience, IndexRefusals refusals, Executor first, Executor whenBusy) {
        this.whenBusy = whenBusy;
        this.refusals = refusals;
        this.patience = patience;
        this.maxUnderWay = threads + MAX_LOADING;
        ThreadFactory factory = Threads.named("product-search");
        for (int i = 0; i < threads; i++) {
            factory.newThread(() -> serve(new RightOfWay(first, new Time()))).start();
        }
    }

    /** The work has a thread until it returns, and counts as under way until its future completes. */
    <T> CompletableFuture<T> submit(String client, Supplier<CompletableFuture<T>> work) {
        Job<T> job = new Job<>(work, new CompletableFuture<>(), System.nanoTime());
        Job<?> shed = add(client, job);
        if (shed != null) {
            shed.result.completeExceptionally(refusals.busy());
        }
        return job.result;
    }

    @PreDestroy
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    private static boolean oneCore() {
        return Runtime.getRuntime().availableProcessors() == 1;
    }

    private static int defaultThreads() {
        Runtime runtime = Runtime.getRuntime();
        return (int) Math.max(1, Math.min(runtime.availableProcessors() / 2, runtime.maxMemory() / (128 << 20)));
    }

    /** If too many wait, takes out the newest job of the client that has the most. */
    private synchronized @Nullable Job<?> add(String client, Job<?> job) {
        clients.computeIfAbsent(client, unused -> new ArrayDeque<>()).add(job);
        if (waiting < MAX_WAITING) {
            waiting++;
            notifyAll();
            return null;
        }
        Job<?> shed = Collections.max(clients.values(), Comparator.comparingInt(Deque::size))
                .removeLast();
        clients.values().removeIf(Deque::isEmpty);
        return shed;
    }

    private void serve(RightOfWay others) {
        try {
            for (Job<?> job = take(); job != null; job = take()) {
                Job<?> next = job;
                others.runAndGiveWay(() -> run(next));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized @Nullable Job<?> take() throws InterruptedException {
        while (!closed && (waiting == 0 || underWay == maxUnderWay)) {
            wait();
        }
        if (closed) {
            return null;
        }
        String client = clients.keySet().iterator().next();
        Deque<Job<?>> jobs = requireNonNull(clients.remove(client));
        Job<?> job = jobs.remove();
        if (!jobs.isEmpty()) {
            clients.put(client, jobs);
        }
        waiting--;
        underWay++;
        return job;
    }

    private <T> void run(Job<T> job) {
        CompletableFuture<T> outcome = System.nanoTime() - job.submitted > patience.toNanos()
                ? CompletableFuture.failedFuture(refusals.busy())
                : completedFuture(job.work).thenCompose(Supplier::get);
        Futures.whenDone(outcome, (value, failure) -> {
            Executor handover = finished() ? whenBusy : Runnable::run;
            handover.execute(() -> Futures.forward(outcome, job.result));
        });
    }

    /** Returns whether other jobs are waiting. */
    private synchronized boolean finished() {
        if (underWay-- == maxUnderWay) {
            notifyAll();
        }
        return waiting > 0;
    }
}
