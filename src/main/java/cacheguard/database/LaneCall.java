package cacheguard.database;

import cacheguard.async.Futures;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One piece of work in a lane, with the connections that it holds. */
final class LaneCall<T> {

    private static final ThreadLocal<LaneCall<?>> CURRENT = new ThreadLocal<>();

    private final Requester requester;
    private final Supplier<T> work;
    private final long submitted = System.nanoTime();
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final AtomicBoolean decided = new AtomicBoolean();
    private final Set<HeldConnection> held = new HashSet<>();
    private boolean connected;
    private boolean cancelled;
    private @Nullable Supplier<? extends CompletionStage<?>> lastStep;

    LaneCall(Requester requester, Supplier<T> work) {
        this.requester = requester;
        this.work = work;
    }

    /** The call that this thread is running. */
    static @Nullable LaneCall<?> current() {
        return CURRENT.get();
    }

    Requester requester() {
        return requester;
    }

    long submitted() {
        return submitted;
    }

    CompletableFuture<T> result() {
        return result;
    }

    T run() {
        CURRENT.set(this);
        try {
            return work.get();
        } finally {
            CURRENT.remove();
        }
    }

    /** The work, its timeout and the queue may each end a call. Only the first gets true. */
    boolean decide() {
        return decided.compareAndSet(false, true);
    }

    void endWith(Supplier<? extends CompletionStage<?>> step) {
        lastStep = step;
    }

    /** Hands over what the work returned or threw, after its last step. */
    void answer(CompletableFuture<T> outcome) {
        if (lastStep == null) {
            Futures.forward(outcome, result);
        } else {
            Futures.forward(lastStep.get().thenCompose(done -> outcome), result);
        }
    }

    synchronized void acquired(HeldConnection connection) {
        connected = true;
        if (cancelled) {
            connection.close();
        } else {
            held.add(connection);
        }
    }

    synchronized void returned(HeldConnection connection) {
        held.remove(connection);
    }

    synchronized boolean connected() {
        return connected;
    }

    /** Ends the statement under way, and any that the work would still send. */
    synchronized void cancel() {
        cancelled = true;
        held.forEach(HeldConnection::cancel);
        held.clear();
    }
}
