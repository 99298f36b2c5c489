package cacheguard.support;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Threads that each repeat one step until closed. */
public final class Loops implements AutoCloseable {

    private final List<CompletableFuture<Void>> running = new ArrayList<>();
    private volatile boolean closed;

    public void repeat(Runnable step) {
        Runnable loop = () -> {
            while (!closed) {
                step.run();
            }
        };
        running.add(CompletableFuture.runAsync(loop, task -> new Thread(task).start()));
    }

    /** Throws what a step has thrown, if any has. */
    public void assertNoFailure() {
        running.forEach(loop -> loop.getNow(null));
    }

    /** Lets the steps under way finish, and throws what any has thrown. */
    @Override
    public void close() {
        closed = true;
        CompletableFuture.allOf(running.toArray(CompletableFuture[]::new)).join();
    }
}
