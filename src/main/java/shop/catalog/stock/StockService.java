package shop.catalog.stock;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.conditional.Preconditions;
import cacheguard.http.problem.ProblemException;
import jakarta.inject.Singleton;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.ledger.Ledger;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockEvent;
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
        change(productId, shelf, request.onHand(), request.tracked(), request.reason(), actor);
        transaction.count(StockEvent.SET);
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
        change(productId, shelf, shelf.onHand() + request.delta(), shelf.tracked(), request.reason(), actor);
        transaction.count(request.delta() > 0 ? StockEvent.INCREASE : StockEvent.DECREASE);
        return level(productId, shelf);
    }

    private void change(
            long productId, Shelf shelf, long onHand, boolean tracked, String reason, @Nullable String actor) {
        if (onHand < 0 || onHand > StockLevel.MAX_ON_HAND) {
            throw ProblemException.conflict(
                    "onHand would be " + onHand + ", but must be from 0 to " + StockLevel.MAX_ON_HAND + ".");
        }
        if (tracked && onHand < shelf.reserved()) {
            throw ProblemException.conflict(
                    "onHand would be " + onHand + ", but " + shelf.reserved() + " are reserved.");
        }
        ledger.attribute(reason, actor);
        repository.set(productId, onHand, tracked);
        shelf.set(onHand, tracked);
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
