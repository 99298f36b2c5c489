package shop.catalog.stock.reservation;

import static java.util.stream.Collectors.toMap;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.conditional.Preconditions;
import cacheguard.http.problem.ProblemException;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockEvent;
import shop.catalog.stock.write.StockTransaction;

/**
 * The rules of reservations. The methods that take a {@link StockTransaction} run in it, with the products locked.
 * Those that change a reservation return it as it then is, which may not be what was asked.
 */
@ApplicationScoped
class ReservationService {

    /** A line that cannot be met. An unknown or unpublished product looks like one that is sold out. */
    @RegisterForReflection
    record ShortLine(long productId, long requested, long available) {}

    private final ReservationRepository repository;
    private final Preconditions preconditions;

    ReservationService(ReservationRepository repository, Preconditions preconditions) {
        this.preconditions = preconditions;
        this.repository = repository;
    }

    @Transactional
    List<Optional<Reservation>> findAll(List<UUID> ids) {
        Map<UUID, Reservation> found = repository.withLines(ids).stream()
                .map(ReservationEntity::toReservation)
                .collect(toMap(Reservation::id, Function.identity()));
        return ids.stream().map(id -> Optional.ofNullable(found.get(id))).toList();
    }

    @Transactional
    List<Reservation> findDue(@Nullable Reservation after, int limit) {
        List<UUID> due = repository.due(after, limit);
        return due.isEmpty()
                ? List.of()
                : findAll(due).stream().flatMap(Optional::stream).toList();
    }

    Reservation reserve(StockTransaction transaction, ReservationRequest request) {
        Map<Long, Long> quantities = request.quantities();
        refuseIfShort(transaction, quantities);
        List<ReservationLine> lines = new ArrayList<>();
        quantities.forEach((productId, quantity) -> {
            Shelf shelf = transaction.shelf(productId).orElseThrow();
            shelf.hold(quantity);
            lines.add(new ReservationLine(productId, quantity, shelf.price(), shelf.currency()));
        });
        ReservationEntity reservation = new ReservationEntity(request, lines, transaction.now());
        repository.persist(reservation);
        transaction.count(StockEvent.HELD);
        return reservation.toReservation();
    }

    /** Runs in the transaction of the change that it guards. */
    void check(Conditions conditions, Reservation known) {
        preconditions.checkPart(conditions, true, () -> lock(known).toReservation(known.lines()));
    }

    Reservation confirm(StockTransaction transaction, Reservation known) {
        return ifHeld(transaction, known, held -> {
            held.end(ReservationStatus.CONFIRMED);
            known.lines()
                    .forEach(line ->
                            transaction.shelf(line.productId()).orElseThrow().sell(line.quantity()));
            transaction.count(StockEvent.CONFIRMED);
        });
    }

    Reservation release(StockTransaction transaction, Reservation known) {
        return ifHeld(transaction, known, held -> {
            held.end(ReservationStatus.RELEASED);
            free(transaction, known, StockEvent.RELEASED);
        });
    }

    Reservation extend(StockTransaction transaction, Reservation known, int ttlSeconds) {
        return ifHeld(
                transaction, known, held -> held.lastUntil(transaction.now().plusSeconds(ttlSeconds)));
    }

    Reservation expireIfDue(StockTransaction transaction, Reservation known) {
        return ifHeld(transaction, known, held -> {});
    }

    /** Expires a hold whose time is up before anything else can happen to it, whether or not a sweep has seen it. */
    private Reservation ifHeld(StockTransaction transaction, Reservation known, Consumer<ReservationEntity> change) {
        ReservationEntity reservation = lock(known);
        if (reservation.isDue(transaction.now())) {
            reservation.end(ReservationStatus.EXPIRED);
            free(transaction, known, StockEvent.EXPIRED);
        } else if (reservation.isHeld()) {
            change.accept(reservation);
        }
        return reservation.toReservation(known.lines());
    }

    private ReservationEntity lock(Reservation known) {
        return repository.tryLock(known.id()).orElseThrow(() -> notFound(known.id()));
    }

    static ProblemException notFound(UUID id) {
        return ProblemException.notFound("There is no reservation " + id + ".");
    }

    private static void free(StockTransaction transaction, Reservation reservation, StockEvent event) {
        reservation
                .lines()
                .forEach(line ->
                        transaction.shelf(line.productId()).orElseThrow().free(line.quantity()));
        transaction.count(event);
    }

    private static void refuseIfShort(StockTransaction transaction, Map<Long, Long> quantities) {
        List<ShortLine> shortLines = new ArrayList<>();
        quantities.forEach((productId, quantity) -> {
            long forSale = transaction.shelf(productId).map(Shelf::forSale).orElse(0L);
            if (forSale < quantity) {
                shortLines.add(new ShortLine(productId, quantity, forSale));
            }
        });
        if (!shortLines.isEmpty()) {
            transaction.count(StockEvent.REFUSED);
            throw ProblemException.conflict("Not enough stock for every line, so nothing was reserved.")
                    .with("shortLines", shortLines);
        }
    }
}
