package shop.catalog.stock.reservation;

import cacheguard.UnavailableException;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.conditional.Conditions;
import cacheguard.http.problem.ProblemException;
import com.google.common.collect.Iterables;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.idempotency.IdempotentCall;
import shop.catalog.stock.write.StockTransaction;
import shop.catalog.stock.write.StockWrite;
import shop.catalog.stock.write.StockWrites;

/** Brings each call on a reservation to the queue of its products, without blocking. */
@Singleton
public class Reservations {

    private static final int BATCH_SIZE = 200;

    private final ReservationService service;
    private final StockWrites writes;
    private final DatabaseGuard database;
    private final Function<UUID, Uni<Optional<Reservation>>> lookups;

    Reservations(ReservationService service, StockWrites writes, DatabaseGuard database) {
        this.service = service;
        this.writes = writes;
        this.database = database;
        this.lookups = database.lookups(service::findAll);
    }

    Uni<Reservation> reserve(ReservationRequest request, @Nullable IdempotentCall<Reservation> call) {
        return writes.submit(
                StockWrite.holding(request.quantities().keySet(), transaction -> service.reserve(transaction, request))
                        .once(call));
    }

    /** Expires a lapsed hold ahead of the sweep. This instance's clock only prompts that: the database's decides. */
    Uni<Reservation> get(UUID id) {
        return find(id).chain(known -> known.expiresAt().isAfter(Instant.now())
                ? Uni.createFrom().item(known)
                : change(known, service::expireIfDue));
    }

    Uni<Reservation> confirm(UUID id, Conditions conditions) {
        return move(id, conditions, ReservationStatus.CONFIRMED, service::confirm);
    }

    Uni<Reservation> release(UUID id, Conditions conditions) {
        return move(id, conditions, ReservationStatus.RELEASED, service::release);
    }

    Uni<Reservation> extend(UUID id, Conditions conditions, int ttlSeconds) {
        return move(
                id,
                conditions,
                ReservationStatus.HELD,
                (transaction, known) -> service.extend(transaction, known, ttlSeconds));
    }

    /** Expires the holds whose time is up. Those with a locked row are left for the next sweep, and delay no other. */
    public Uni<Void> expireDue() {
        return Multi.createBy()
                .repeating()
                .uni(
                        AtomicReference<Reservation>::new,
                        last -> database.call(Lane.ADMIN, () -> service.findDue(last.get(), BATCH_SIZE))
                                .invoke(due -> last.set(Iterables.getLast(due, null)))
                                .call(this::expire))
                .whilst(due -> due.size() == BATCH_SIZE)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<Void> expire(List<Reservation> due) {
        return Multi.createFrom()
                .iterable(due)
                .onItem()
                .transformToUni(known -> writes.submitUnlessLocked(StockWrite.holding(
                                known.products(), transaction -> service.expireIfDue(transaction, known)))
                        .onFailure(UnavailableException.class)
                        .recoverWithItem(known))
                .merge(BATCH_SIZE)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<Reservation> find(UUID id) {
        return lookups.apply(id).map(found -> found.orElseThrow(() -> ReservationService.notFound(id)));
    }

    private Uni<Reservation> move(
            UUID id,
            Conditions conditions,
            ReservationStatus goal,
            BiFunction<StockTransaction, Reservation, Reservation> change) {
        BiFunction<StockTransaction, Reservation, Reservation> checked = (transaction, known) -> {
            service.check(conditions, known);
            return change.apply(transaction, known);
        };
        return find(id).chain(known -> change(known, checked)).invoke(result -> {
            if (result.status() != goal) {
                String state = result.status().label();
                throw ProblemException.conflict("The reservation is already " + state + ".")
                        .with("reservationStatus", state);
            }
        });
    }

    private Uni<Reservation> change(Reservation known, BiFunction<StockTransaction, Reservation, Reservation> change) {
        if (known.status() != ReservationStatus.HELD) {
            return Uni.createFrom().item(known);
        }
        return writes.submit(StockWrite.holding(known.products(), transaction -> change.apply(transaction, known)));
    }
}
