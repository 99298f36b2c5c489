package shop.catalog.stock.reservation;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.conditional.Preconditions;
import cacheguard.http.problem.ProblemException;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.LocationLevel;
import shop.catalog.stock.StockLevel;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockEvent;
import shop.catalog.stock.write.StockTransaction;

/**
 * The rules of reservations. Each method runs in a shared transaction that has locked the products, so it refuses
 * before it changes anything. Those that change a hold return it as it then is, which may not be what was asked.
 */
@Singleton
record ReservationService(ReservationRepository repository, Preconditions preconditions) {

    Hold reserve(StockTransaction transaction, ReservationRequest request, List<WantedLine> wanted) {
        Cart cart = Cart.empty(transaction, request.currency());
        List<ShortLine> lacking = cart.shortOf(wanted);
        if (!lacking.isEmpty()) {
            transaction.count(StockEvent.REFUSED);
            throw ShortLine.refusal(lacking, cart.explain(wanted) + ", so nothing was reserved.");
        }
        List<Lot> lots = cart.lots(wanted);
        move(transaction, lots, Shelf::hold);
        transaction.count(StockEvent.HELD);
        return holds(transaction).begin(Hold.begin(request, lots, transaction.now()));
    }

    /** Runs in the transaction of the change that it guards. */
    void check(StockTransaction transaction, UUID id, Conditions conditions) {
        preconditions.checkPart(conditions, true, () -> lock(transaction, id).toReservation());
    }

    Hold changeLines(StockTransaction transaction, UUID id, List<WantedLine> wanted) {
        return ifHeld(transaction, id, held -> {
            Cart cart = Cart.of(transaction, held);
            List<ShortLine> lacking = cart.shortOf(wanted);
            if (!lacking.isEmpty()) {
                throw ShortLine.refusal(lacking, cart.explain(wanted) + ", so the hold is as it was.");
            }
            return replaceLots(transaction, held, cart.lots(wanted));
        });
    }

    /** Sells those lines, or all if there are none. */
    Hold confirm(StockTransaction transaction, UUID id, List<WantedLine> sold, @Nullable String actor) {
        return ifHeld(transaction, id, held -> {
            Hold sale = held;
            if (!sold.isEmpty() && !held.matches(sold)) {
                refuseBeyond(held, Lot::quantity, sold, "More than is held, so nothing was sold.");
                sale = replaceLots(transaction, held, Cart.of(transaction, held).lots(sold));
            }
            move(transaction, sale.lots(), Shelf::sell);
            transaction.count(StockEvent.CONFIRMED);
            return holds(transaction).end(sale, ReservationStatus.CONFIRMED, actor);
        });
    }

    Hold release(StockTransaction transaction, UUID id, @Nullable String actor) {
        return ifHeld(transaction, id, held -> {
            move(transaction, held.lots(), Shelf::free);
            transaction.count(StockEvent.RELEASED);
            return holds(transaction).end(held, ReservationStatus.RELEASED, actor);
        });
    }

    Hold extend(StockTransaction transaction, UUID id, int ttlSeconds) {
        Instant expiry = transaction.now().plusSeconds(ttlSeconds);
        return ifHeld(
                transaction,
                id,
                held -> expiry.isAfter(held.expiresAt()) ? holds(transaction).extend(held, expiry) : held);
    }

    Hold expireIfDue(StockTransaction transaction, UUID id) {
        return ifHeld(transaction, id, held -> held);
    }

    /** A product that has been deleted since has no shelf, and its return is only noted on the line. */
    Hold takeBack(StockTransaction transaction, UUID id, List<WantedLine> returned, @Nullable String actor) {
        Hold sale = lock(transaction, id).asOf(transaction.now());
        if (sale.status() != ReservationStatus.CONFIRMED) {
            throw sale.conflict("The reservation is " + sale.status().label() + ", so nothing was sold.");
        }
        refuseBeyond(
                sale, Lot::returnable, returned, "More than was sold and is not yet back, so nothing was returned.");
        Map<Long, Map<String, Long>> coming = new HashMap<>();
        for (WantedLine line : returned) {
            Map<String, Long> units =
                    Supply.of(sale.lotsOf(line.productId()), Lot::returnable).allocate(line);
            transaction.shelf(line.productId()).ifPresent(shelf -> requireRoom(shelf, units));
            coming.put(line.productId(), units);
        }

        List<Lot> lots = new ArrayList<>();
        for (Lot lot : sale.lots()) {
            Map<String, Long> left = coming.getOrDefault(lot.productId(), Map.of());
            long units = Math.min(lot.returnable(), left.getOrDefault(lot.location(), 0L));
            if (units > 0) {
                left.merge(lot.location(), -units, Long::sum);
                transaction.shelf(lot.productId()).ifPresent(shelf -> shelf.takeBack(lot.location(), units));
            }
            lots.add(lot.withMoreReturned(units));
        }
        transaction.count(StockEvent.RETURN);
        return holds(transaction).takeBack(sale, lots, actor);
    }

    static ProblemException notFound(UUID id) {
        return ProblemException.notFound("There is no reservation " + id + ".");
    }

    /** Expires a hold whose time is up before anything else can happen to it, whether or not a sweep has seen it. */
    private Hold ifHeld(StockTransaction transaction, UUID id, UnaryOperator<Hold> change) {
        Hold hold = lock(transaction, id);
        if (!hold.held()) {
            return hold;
        }
        // It may have gained a product while this write was queued.
        transaction.lockToo(hold.products());
        if (!hold.due(transaction.now())) {
            return change.apply(hold);
        }
        move(transaction, hold.lots(), Shelf::free);
        transaction.count(StockEvent.EXPIRED);
        return holds(transaction).end(hold, ReservationStatus.EXPIRED, null);
    }

    private Hold lock(StockTransaction transaction, UUID id) {
        return holds(transaction).lock(id).orElseThrow(() -> notFound(id));
    }

    private LockedHolds holds(StockTransaction transaction) {
        return transaction.deferred(LockedHolds.class, () -> new LockedHolds(repository, transaction.reservations()));
    }

    private Hold replaceLots(StockTransaction transaction, Hold held, List<Lot> lots) {
        if (lots.equals(held.lots())) {
            return held;
        }
        move(transaction, held.lots(), Shelf::free);
        move(transaction, lots, Shelf::hold);
        return holds(transaction).replaceLots(held, lots);
    }

    private static void move(StockTransaction transaction, List<Lot> lots, Move move) {
        for (Lot lot : lots) {
            move.apply(transaction.shelf(lot.productId()).orElseThrow(), lot.location(), lot.quantity());
        }
    }

    private static void refuseBeyond(Hold hold, ToLongFunction<Lot> limit, List<WantedLine> wanted, String detail) {
        List<ShortLine> lacking = ShortLine.among(wanted, product -> Supply.of(hold.lotsOf(product), limit));
        if (!lacking.isEmpty()) {
            throw ShortLine.refusal(lacking, detail);
        }
    }

    private static void requireRoom(Shelf shelf, Map<String, Long> returned) {
        Map<LocationLevel, Long> arriving = new HashMap<>();
        returned.forEach((location, units) -> arriving.merge(shelf.homeOf(location), units, Long::sum));
        arriving.forEach((home, units) -> {
            if (shelf.tracked() && home.onHand() + units > StockLevel.MAX_ON_HAND) {
                throw ProblemException.conflict(
                        "onHand of product " + shelf.productId() + " would be over " + StockLevel.MAX_ON_HAND + ".");
            }
        });
    }

    /** One of the things that a shelf does with the units of a lot. */
    private interface Move {
        void apply(Shelf shelf, String location, long quantity);
    }
}
