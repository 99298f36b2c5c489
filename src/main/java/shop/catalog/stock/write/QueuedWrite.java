package shop.catalog.stock.write;

import cacheguard.http.problem.ProblemException;
import java.util.concurrent.CompletableFuture;
import shop.catalog.stock.idempotency.IdempotentCall;
import shop.catalog.stock.idempotency.Receipts;

/**
 * A write and the caller who waits for it.
 *
 * @param deadline the {@link System#nanoTime} by which its turn must come
 */
record QueuedWrite<T>(StockWrite<T> write, long deadline, CompletableFuture<T> answer) {

    /** Carries the write out, and returns what tells the caller, which must wait for the commit. */
    Runnable decide(StockTransaction transaction, Receipts receipts) {
        try {
            T value = apply(transaction, receipts);
            return () -> answer.complete(value);
        } catch (ProblemException refusal) {
            return () -> fail(refusal);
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
            return receipts.replay(call);
        }
        return receipts.keep(call, () -> write.action().apply(transaction));
    }
}
