package cacheguard.async;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.impl.VertxInternal;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Runs the work that requests share, outside the context of any one of them. Tasks must not block. */
@Singleton
public class EventLoop implements Executor {

    private final Vertx vertx;
    private final Context context;

    EventLoop(Vertx vertx) {
        this.vertx = vertx;
        this.context = ((VertxInternal) vertx).createEventLoopContext();
    }

    @Override
    public void execute(Runnable task) {
        context.runOnContext(ignored -> task.run());
    }

    /** Completes on the loop once the delay has passed. */
    public CompletableFuture<Void> after(Duration delay) {
        CompletableFuture<Void> passed = new CompletableFuture<>();
        execute(() -> vertx.setTimer(delay.toMillis(), id -> passed.complete(null)));
        return passed;
    }

    /** Repeats the task until Vert.x closes. */
    public void every(Duration period, Runnable task) {
        execute(() -> vertx.setPeriodic(period.toMillis(), id -> task.run()));
    }
}
