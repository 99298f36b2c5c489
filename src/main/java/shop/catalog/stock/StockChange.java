package shop.catalog.stock;

import cacheguard.http.problem.ProblemException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockEvent;
import shop.catalog.stock.write.StockTransaction;

/** What a request makes of one location of a shelf, by the same rules for single and bulk writes. */
public record StockChange(long productId, String location, long onHand, boolean tracked, String reason) {

    /** Refuses a request, or changes the shelf and returns the rows that its caller must write. */
    public interface Rule {
        List<StockChange> apply(StockTransaction transaction, Shelf shelf);
    }

    public static Rule set(StockLevelRequest request) {
        return (transaction, shelf) -> {
            String location = toSet(transaction, shelf, request.location()).location();
            StockChange change =
                    new StockChange(shelf.productId(), location, request.onHand(), request.tracked(), request.reason());
            return apply(transaction, shelf, StockEvent.SET, List.of(change));
        };
    }

    public static Rule adjust(AdjustmentRequest request) {
        return (transaction, shelf) -> {
            LocationLevel level = toAdjust(transaction, shelf, request.location());
            StockEvent event = request.delta() > 0 ? StockEvent.INCREASE : StockEvent.DECREASE;
            return apply(transaction, shelf, event, List.of(moving(shelf, level, request.delta(), request.reason())));
        };
    }

    static Rule transfer(TransferRequest request) {
        return (transaction, shelf) -> {
            LocationLevel from = locate(transaction, shelf, request.from(), "from");
            LocationLevel to = locate(transaction, shelf, request.to(), "to");
            if (from.available() < request.quantity()) {
                throw ProblemException.conflict("Only " + from.available() + " are available at " + from.location()
                        + ", so nothing was moved.");
            }
            StockChange out = moving(shelf, from, -request.quantity(), request.reason());
            StockChange in = moving(shelf, to, request.quantity(), request.reason());
            return apply(transaction, shelf, StockEvent.TRANSFER, List.of(out, in));
        };
    }

    /** Returns the location that an adjustment means. */
    public static LocationLevel toAdjust(StockTransaction transaction, Shelf shelf, @Nullable String named) {
        return locate(transaction, shelf, Location.orDefault(named), "location");
    }

    /** Returns the location that a count means. Among several, one that names none may be meant as their total. */
    public static LocationLevel toSet(StockTransaction transaction, Shelf shelf, @Nullable String named) {
        List<String> stocked = shelf.locations().stream()
                .filter(level -> level.onHand() > 0 || level.reserved() > 0)
                .map(LocationLevel::location)
                .toList();
        if (named == null && stocked.size() > 1) {
            throw ProblemException.conflict(
                            "The product is stocked at " + String.join(", ", stocked) + ". Name a location.")
                    .with("locations", stocked);
        }
        return toAdjust(transaction, shelf, named);
    }

    private static LocationLevel locate(StockTransaction transaction, Shelf shelf, String location, String field) {
        transaction.requireLocation(shelf.productId(), location, field);
        return shelf.at(location);
    }

    private static StockChange moving(Shelf shelf, LocationLevel level, long delta, String reason) {
        return new StockChange(shelf.productId(), level.location(), level.onHand() + delta, shelf.tracked(), reason);
    }

    private static List<StockChange> apply(
            StockTransaction transaction, Shelf shelf, StockEvent event, List<StockChange> changes) {
        changes.forEach(change -> change.check(shelf));
        changes.forEach(change -> shelf.set(change.location, change.onHand, change.tracked));
        transaction.count(event);
        return changes;
    }

    /** Tracking is the whole product's, so it must suit the other locations too. */
    private void check(Shelf shelf) {
        if (onHand < 0 || onHand > StockLevel.MAX_ON_HAND) {
            throw refusal(location, onHand, "must be from 0 to " + StockLevel.MAX_ON_HAND);
        }
        for (LocationLevel level : shelf.locations()) {
            long after = level.location().equals(location) ? onHand : level.onHand();
            if (tracked && after < level.reserved()) {
                throw refusal(level.location(), after, level.reserved() + " are reserved");
            }
        }
    }

    private static ProblemException refusal(String location, long onHand, String obstacle) {
        String where = location.equals(Location.DEFAULT) ? "" : " at " + location;
        return ProblemException.conflict("onHand would be " + onHand + where + ", but " + obstacle + ".");
    }
}
