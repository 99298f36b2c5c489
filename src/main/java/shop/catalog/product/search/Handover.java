package shop.catalog.product.search;

import cacheguard.async.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/**
 * Gathers finished lists for a moment, and runs their last steps together. On a single core, each one by itself would
 * switch to the event loop and back, and both threads would find the processor's cache cold.
 */
final class Handover implements Executor {

    private final Supplier<CompletableFuture<?>> pause;
    private CompletableFuture<?> next = CompletableFuture.completedFuture(true);

    Handover(Supplier<CompletableFuture<?>> pause) {
        this.pause = pause;
    }

    @Override
    public void execute(Runnable lastStep) {
        Futures.ignore(next().thenRun(lastStep));
    }

    private synchronized CompletableFuture<?> next() {
        if (next.isDone()) {
            next = pause.get();
        }
        return next;
    }
}
