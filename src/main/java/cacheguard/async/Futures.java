package cacheguard.async;

import io.smallrye.mutiny.Uni;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Inside the cache, work is a future, which many requests can share. Each request gets it as a {@link Uni}. */
public final class Futures {

    private Futures() {}

    /** Resumes on the subscriber's own context, and leaves the work running if the subscriber goes away. */
    public static <T> Uni<T> toUni(Supplier<? extends CompletionStage<T>> work) {
        return Uni.createFrom().emitter(emitter -> resumeHere(work.get(), emitter::complete, emitter::fail));
    }

    /** Hands the outcome over on the caller's Vert.x context, if it has one. */
    public static <T> void resumeHere(CompletionStage<T> work, Consumer<T> onValue, Consumer<Throwable> onFailure) {
        Context caller = Vertx.currentContext();
        whenDone(work, (value, failure) -> {
            Runnable resume = failure == null ? () -> onValue.accept(value) : () -> onFailure.accept(failure);
            if (caller == null || caller == Vertx.currentContext()) {
                resume.run();
            } else {
                caller.runOnContext(ignored -> resume.run());
            }
        });
    }

    /** Hands the outcome to an action that cannot fail, and on which nothing waits. */
    public static <T> void whenDone(CompletionStage<T> work, BiConsumer<T, @Nullable Throwable> action) {
        work.whenComplete((value, failure) -> action.accept(value, failure == null ? null : cause(failure)));
    }

    /** Says that nothing depends on the outcome. */
    public static void ignore(CompletionStage<?> work) {}

    /** Settles the target as the work ends. */
    public static <T> void forward(CompletionStage<T> work, CompletableFuture<T> target) {
        whenDone(work, (value, failure) -> {
            if (failure == null) {
                target.complete(value);
            } else {
                target.completeExceptionally(failure);
            }
        });
    }

    public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> parts) {
        return CompletableFuture.allOf(parts.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> parts.stream().map(CompletableFuture::join).toList());
    }

    /** Takes off the wrapper that a chain of futures puts around a failure. */
    public static Throwable cause(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }
}
