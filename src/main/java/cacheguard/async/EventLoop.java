package cacheguard.async;

import io.quarkus.runtime.ShutdownEvent;
import io.vertx.core.Vertx;
import io.vertx.core.impl.ContextInternal;
import io.vertx.core.impl.VertxInternal;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Runs the work that requests share, outside the context of any one of them. Tasks must not block. */
@Singleton
public class EventLoop implements Executor {

    private final Vertx vertx;
    private final ContextInternal context;
    private volatile boolean stopped;

    EventLoop(Vertx vertx) {
        this.vertx = vertx;
        this.context = ((VertxInternal) vertx).createEventLoopContext();
    }

    @Override
    public void execute(Runnable task) {
        context.runOnContext(ignored -> task.run());
    }

    /** Runs the task once the loop has served the sockets that are ready, which a plain task may overtake. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody cancels it.
    public void afterSockets(Runnable task) {
        execute(() -> context.nettyEventLoop().schedule(task, 0, TimeUnit.NANOSECONDS));
    }

    /** Completes on the loop once the delay has passed. */
    public CompletableFuture<Void> after(Duration delay) {
        CompletableFuture<Void> passed = new CompletableFuture<>();
        execute(() -> vertx.setTimer(delay.toMillis(), id -> passed.complete(null)));
        return passed;
    }

    /** Repeats the task until the shutdown, and so never after what it uses has been closed. */
    public void every(Duration period, Runnable task) {
        execute(() -> vertx.setPeriodic(period.toMillis(), id -> {
            if (!stopped) {
                task.run();
            }
        }));
    }

    void stop(@Observes ShutdownEvent event) {
        stopped = true;
        // Lets a task that is under way end.
        CompletableFuture.runAsync(() -> {}, this)
                .completeOnTimeout(null, 1, TimeUnit.SECONDS)
                .join();
    }
}
