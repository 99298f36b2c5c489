package shop.catalog.stock;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.conditional.Preconditions;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.ProductRules;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockTransaction;
import shop.catalog.stock.write.StockWrite;

/** Changes how much of a product there is. Each write runs in a shared transaction that has locked the product. */
@Singleton
record StockService(Preconditions preconditions) {

    /** Refuses a request, or changes the shelf. */
    private interface Rule extends BiFunction<StockTransaction, Shelf, List<StockChange>> {}

    StockWrite<StockLevel> set(
            long productId, StockLevelRequest request, Conditions conditions, @Nullable String actor) {
        return write(
                productId,
                conditions,
                actor,
                (transaction, shelf) -> List.of(StockChange.set(transaction, shelf, request)));
    }

    StockWrite<StockLevel> adjust(
            long productId, AdjustmentRequest request, Conditions conditions, @Nullable String actor) {
        return write(
                productId,
                conditions,
                actor,
                (transaction, shelf) -> List.of(StockChange.adjust(transaction, shelf, request)));
    }

    StockWrite<StockLevel> transfer(
            long productId, TransferRequest request, Conditions conditions, @Nullable String actor) {
        return write(
                productId,
                conditions,
                actor,
                (transaction, shelf) -> StockChange.transfer(transaction, shelf, request));
    }

    private StockWrite<StockLevel> write(long productId, Conditions conditions, @Nullable String actor, Rule rule) {
        return StockWrite.stocking(productId, transaction -> {
            Shelf shelf = transaction
                    .shelf(productId)
                    .orElseThrow(() -> ProductRules.notFound(productId));
            preconditions.check(conditions, shelf.level());
            transaction.write(rule.apply(transaction, shelf), actor);
            return shelf.level();
        });
    }
}
