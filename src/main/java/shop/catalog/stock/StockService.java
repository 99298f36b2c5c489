package shop.catalog.stock;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.conditional.Preconditions;
import cacheguard.http.problem.ProblemException;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.ledger.Ledger;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockTransaction;

/** Changes how much of a product there is. Each method runs in a shared transaction that has locked the product. */
@Singleton
record StockService(StockRepository repository, Ledger ledger, Preconditions preconditions) {

    StockLevel set(
            StockTransaction transaction,
            long productId,
            StockLevelRequest request,
            Conditions conditions,
            @Nullable String actor) {
        Shelf shelf = shelf(transaction, productId);
        preconditions.check(conditions, level(productId, shelf));
        write(productId, StockChange.set(transaction, shelf, request), actor);
        return level(productId, shelf);
    }

    StockLevel adjust(
            StockTransaction transaction,
            long productId,
            AdjustmentRequest request,
            Conditions conditions,
            @Nullable String actor) {
        Shelf shelf = shelf(transaction, productId);
        preconditions.check(conditions, level(productId, shelf));
        write(productId, StockChange.adjust(transaction, shelf, request), actor);
        return level(productId, shelf);
    }

    private void write(long productId, StockChange change, @Nullable String actor) {
        ledger.attribute(change.reason(), actor);
        repository.set(productId, change.onHand(), change.tracked());
    }

    private static Shelf shelf(StockTransaction transaction, long productId) {
        return transaction
                .shelf(productId)
                .orElseThrow(() -> ProblemException.notFound("There is no product " + productId + "."));
    }

    private static StockLevel level(long productId, Shelf shelf) {
        return StockLevel.of(productId, shelf.onHand(), shelf.reserved(), shelf.tracked());
    }
}
