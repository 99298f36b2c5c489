package shop.catalog.stock.write;

import cacheguard.http.problem.ProblemException;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.idempotency.IdempotentCall;

/**
 * One change to stock, to be decided while its products are locked.
 *
 * @param products the products that it touches
 * @param reservation the stored reservation that it changes, if any
 * @param stocks whether it needs a shelf even for a product that has never been stocked
 * @param partial whether it runs even if others have locked some of its products, which then have no shelf
 * @param call what makes a retry give the first answer, if the caller sent a key
 * @param action refuses with a {@link ProblemException}, which rolls nothing back: the transaction is shared
 * @param <T> the answer
 */
public record StockWrite<T>(
        Set<Long> products,
        @Nullable UUID reservation,
        boolean stocks,
        boolean partial,
        @Nullable IdempotentCall<T> call,
        Function<StockTransaction, T> action) {

    /** An id that no product has. A write that touches none queues under it. */
    public static final long NO_PRODUCT = 0;

    public StockWrite {
        products = products.isEmpty() ? Set.of(NO_PRODUCT) : products;
    }

    /** Makes a write that changes how much of these products there is. */
    public static <T> StockWrite<T> stocking(Set<Long> products, Function<StockTransaction, T> action) {
        return new StockWrite<>(products, null, true, false, null, action);
    }

    /** Makes one that decides by itself whether to wait for the products that are locked. */
    public static <T> StockWrite<T> stockingMany(Set<Long> products, Function<StockTransaction, T> action) {
        return new StockWrite<>(products, null, true, true, null, action);
    }

    /** Makes a write that begins, changes or ends a hold. */
    public static <T> StockWrite<T> holding(Set<Long> products, Function<StockTransaction, T> action) {
        return new StockWrite<>(products, null, false, false, null, action);
    }

    public StockWrite<T> about(UUID reservation) {
        return new StockWrite<>(products, reservation, stocks, partial, call, action);
    }

    public StockWrite<T> once(@Nullable IdempotentCall<T> call) {
        return new StockWrite<>(products, reservation, stocks, partial, call, action);
    }
}
