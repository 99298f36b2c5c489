package shop.catalog.stock;

import cacheguard.http.problem.ProblemException;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockEvent;
import shop.catalog.stock.write.StockTransaction;

/**
 * What a request makes of a shelf, by the same rules for single and bulk writes. Each factory refuses the request or
 * changes the shelf, and its caller then writes the row.
 */
public record StockChange(long onHand, boolean tracked, String reason) {

    public static StockChange set(StockTransaction transaction, Shelf shelf, StockLevelRequest request) {
        StockChange change = new StockChange(request.onHand(), request.tracked(), request.reason());
        change.applyTo(shelf);
        transaction.count(StockEvent.SET);
        return change;
    }

    public static StockChange adjust(StockTransaction transaction, Shelf shelf, AdjustmentRequest request) {
        StockChange change = new StockChange(shelf.onHand() + request.delta(), shelf.tracked(), request.reason());
        change.applyTo(shelf);
        transaction.count(request.delta() > 0 ? StockEvent.INCREASE : StockEvent.DECREASE);
        return change;
    }

    private void applyTo(Shelf shelf) {
        if (onHand < 0 || onHand > StockLevel.MAX_ON_HAND) {
            throw ProblemException.conflict(
                    "onHand would be " + onHand + ", but must be from 0 to " + StockLevel.MAX_ON_HAND + ".");
        }
        if (tracked && onHand < shelf.reserved()) {
            throw ProblemException.conflict(
                    "onHand would be " + onHand + ", but " + shelf.reserved() + " are reserved.");
        }
        shelf.set(onHand, tracked);
    }
}
