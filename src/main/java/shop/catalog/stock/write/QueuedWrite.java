package shop.catalog.stock.write;

import cacheguard.http.problem.ProblemException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.idempotency.IdempotentCall;
import shop.catalog.stock.idempotency.Receipts;

/**
 * A write and the caller who waits for it.
 *
 * @param deadline the {@link System#nanoTime} by which its turn must come
 * @param patient whether it waits for a row that another transaction has locked
 */
record QueuedWrite<T>(StockWrite<T> write, long deadline, boolean patient, CompletableFuture<T> answer) {

    boolean isOverdue(long now) {
        return now - deadline > 0;
    }

    /**
     * Carries the write out, and returns what tells the caller, which must wait for the commit. Returns null if a lock
     * is in the way.
     */
    @Nullable
    Runnable decide(StockTransaction transaction, Receipts receipts) {
        IdempotentCall<T> call = write.call();
        boolean missed = !write.partial() && transaction.missedAny(write.products());
        if (missed || (call != null && receipts.missed(call))) {
            return null;
        }
        try {
            T value = apply(transaction, receipts);
            return () -> answer.complete(value);
        } catch (ProblemException refusal) {
            return () -> fail(refusal);
        } catch (LockedException locked) {
            return null;
        }
    }

    void fail(Throwable failure) {
        answer.completeExceptionally(failure);
    }

    private T apply(StockTransaction transaction, Receipts receipts) {
        IdempotentCall<T> call = write.call();
        if (call == null) {
            return write.action().apply(transaction);
        }
        if (receipts.has(call)) {
            transaction.count(StockEvent.REPLAYED);
        }
        return receipts.once(call, () -> write.action().apply(transaction));
    }
}
