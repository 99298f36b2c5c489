package shop.catalog.stock.reservation;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.conditional.Preconditions;
import cacheguard.http.problem.ProblemException;
import com.google.common.math.LongMath;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.StockLevel;
import shop.catalog.stock.ledger.Ledger;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockEvent;
import shop.catalog.stock.write.StockTransaction;

/**
 * The rules of reservations. Each method runs in a shared transaction that has locked the products, so it refuses
 * before it changes anything. Those that change a hold return it as it then is, which may not be what was asked.
 */
@Singleton
record ReservationService(ReservationRepository repository, Ledger ledger, Preconditions preconditions) {

    Reservation reserve(StockTransaction transaction, ReservationRequest request, List<WantedLine> wanted) {
        List<ShortLine> lacking = ShortLine.among(wanted, product -> forSale(transaction, product));
        if (!lacking.isEmpty()) {
            transaction.count(StockEvent.REFUSED);
        }
        ShortLine.refuseIfAny(lacking, "Not enough stock for every line, so nothing was reserved.");
        ReservationEntity reservation =
                new ReservationEntity(request, hold(transaction, wanted, List.of()), transaction.now());
        repository.persist(reservation);
        transaction.count(StockEvent.HELD);
        return reservation.toReservation();
    }

    /** Runs in the transaction of the change that it guards. */
    void check(Conditions conditions, ReservationSnapshot known) {
        preconditions.checkPart(conditions, true, () -> lock(known).toReservation());
    }

    Reservation changeLines(StockTransaction transaction, ReservationSnapshot known, List<WantedLine> wanted) {
        return ifHeld(transaction, known, held -> {
            Map<Long, Long> own = held.toReservation().quantities();
            ShortLine.refuseIfAny(
                    ShortLine.among(
                            wanted,
                            product -> LongMath.saturatedAdd(
                                    own.getOrDefault(product, 0L), forSale(transaction, product))),
                    "Not enough stock for every line, so the hold is as it was.");
            replaceLines(transaction, held, wanted);
        });
    }

    /** Sells those lines, or all if there are none. */
    Reservation confirm(
            StockTransaction transaction, ReservationSnapshot known, List<WantedLine> sold, @Nullable String actor) {
        return ifHeld(transaction, known, held -> {
            if (!sold.isEmpty()) {
                refuseBeyond(sold, held.toReservation().quantities(), "More than is held, so nothing was sold.");
                replaceLines(transaction, held, sold);
            }
            held.end(ReservationStatus.CONFIRMED, transaction.now(), actor);
            held.lines().forEach(line -> shelf(transaction, line.productId()).sell(line.quantity()));
            transaction.count(StockEvent.CONFIRMED);
        });
    }

    Reservation release(StockTransaction transaction, ReservationSnapshot known, @Nullable String actor) {
        return ifHeld(transaction, known, held -> {
            held.end(ReservationStatus.RELEASED, transaction.now(), actor);
            free(transaction, held.lines());
            transaction.count(StockEvent.RELEASED);
        });
    }

    Reservation extend(StockTransaction transaction, ReservationSnapshot known, int ttlSeconds) {
        return ifHeld(
                transaction, known, held -> held.lastUntil(transaction.now().plusSeconds(ttlSeconds)));
    }

    Reservation expireIfDue(StockTransaction transaction, ReservationSnapshot known) {
        return ifHeld(transaction, known, held -> {});
    }

    /** A product that has been deleted since has no shelf, and its return is only noted on the line. */
    Reservation takeBack(
            StockTransaction transaction,
            ReservationSnapshot known,
            List<WantedLine> returned,
            @Nullable String actor) {
        ReservationEntity reservation = lock(known);
        Reservation sale = reservation.toReservation(transaction.now());
        if (sale.status() != ReservationStatus.CONFIRMED) {
            throw sale.conflict("The reservation is " + sale.status().label() + ", so nothing was sold.");
        }
        refuseBeyond(
                returned,
                sale.byProduct(ReservationLine::returnable),
                "More than was sold and is not yet back, so nothing was returned.");
        returned.forEach(line -> requireRoom(transaction, line));

        ledger.attribute("return", actor);
        for (WantedLine line : returned) {
            reservation.takeBack(line.productId(), line.quantity());
            transaction.shelf(line.productId()).ifPresent(shelf -> shelf.takeBack(line.quantity()));
        }
        repository.flush();
        transaction.count(StockEvent.RETURN);
        return reservation.toReservation();
    }

    static ProblemException notFound(UUID id) {
        return ProblemException.notFound("There is no reservation " + id + ".");
    }

    /** Expires a hold whose time is up before anything else can happen to it, whether or not a sweep has seen it. */
    private Reservation ifHeld(
            StockTransaction transaction, ReservationSnapshot known, Consumer<ReservationEntity> change) {
        ReservationEntity reservation = lock(known);
        if (reservation.isHeld()) {
            // It may have gained a product while this write was queued.
            transaction.lockToo(reservation.toSnapshot().products());
            if (reservation.isDue(transaction.now())) {
                reservation.end(ReservationStatus.EXPIRED, transaction.now(), null);
                free(transaction, reservation.lines());
                transaction.count(StockEvent.EXPIRED);
            } else {
                change.accept(reservation);
            }
        }
        return reservation.toReservation();
    }

    private ReservationEntity lock(ReservationSnapshot known) {
        UUID id = known.reservation().id();
        ReservationEntity reservation = repository.tryLock(id).orElseThrow(() -> notFound(id));
        reservation.recall(known);
        return reservation;
    }

    private void replaceLines(StockTransaction transaction, ReservationEntity held, List<WantedLine> wanted) {
        List<ReservationLine> before = held.lines();
        free(transaction, before);
        List<ReservationLine> after = hold(transaction, wanted, before);
        if (!after.equals(before)) {
            held.replaceLines(after);
            // A flush writes rows before their lines, so a later end of this hold would otherwise overtake the change.
            repository.flush();
        }
    }

    /** A product that was among the earlier lines keeps its price. */
    private static List<ReservationLine> hold(
            StockTransaction transaction, List<WantedLine> wanted, List<ReservationLine> earlier) {
        List<ReservationLine> lines = new ArrayList<>();
        for (WantedLine line : wanted) {
            Shelf shelf = shelf(transaction, line.productId());
            shelf.hold(line.quantity());
            lines.add(earlier.stream()
                    .filter(had -> had.productId() == line.productId())
                    .findFirst()
                    .map(had -> had.withQuantity(line.quantity()))
                    .orElseGet(() -> new ReservationLine(
                            line.productId(), line.quantity(), shelf.price(), shelf.currency(), 0)));
        }
        return lines;
    }

    private static void free(StockTransaction transaction, List<ReservationLine> lines) {
        lines.forEach(line -> shelf(transaction, line.productId()).free(line.quantity()));
    }

    private static void refuseBeyond(List<WantedLine> wanted, Map<Long, Long> limits, String detail) {
        ShortLine.refuseIfAny(ShortLine.among(wanted, product -> limits.getOrDefault(product, 0L)), detail);
    }

    private static void requireRoom(StockTransaction transaction, WantedLine line) {
        long onHand = transaction
                .shelf(line.productId())
                .filter(Shelf::tracked)
                .map(Shelf::onHand)
                .orElse(0L);
        if (onHand + line.quantity() > StockLevel.MAX_ON_HAND) {
            throw ProblemException.conflict(
                    "onHand of product " + line.productId() + " would be over " + StockLevel.MAX_ON_HAND + ".");
        }
    }

    private static long forSale(StockTransaction transaction, long productId) {
        return transaction.shelf(productId).map(Shelf::forSale).orElse(0L);
    }

    private static Shelf shelf(StockTransaction transaction, long productId) {
        return transaction.shelf(productId).orElseThrow();
    }
}
