package shop.catalog.stock.reservation;

import cacheguard.UnavailableException;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.conditional.Conditions;
import com.google.common.collect.Iterables;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

    private interface Change extends BiFunction<StockTransaction, ReservationSnapshot, Reservation> {}

    private static final int BATCH_SIZE = 200;

    /** Where a hold queues that plain SQL has left without lines. */
    private static final Set<Long> NO_PRODUCT = Set.of(0L);

    private final ReservationService service;
    private final ReservationRecordService records;
    private final LineResolver resolver;
    private final StockWrites writes;
    private final DatabaseGuard database;
    private final Function<UUID, Uni<Optional<ReservationSnapshot>>> lookups;

    Reservations(
            ReservationService service,
            ReservationRecordService records,
            LineResolver resolver,
            StockWrites writes,
            DatabaseGuard database) {
        this.service = service;
        this.records = records;
        this.resolver = resolver;
        this.writes = writes;
        this.database = database;
        this.lookups = database.lookups(records::findAll);
    }

    Uni<Reservation> reserve(ReservationRequest request, @Nullable IdempotentCall<Reservation> call) {
        return resolver.resolve(
                request.lines(),
                wanted -> writes.submit(StockWrite.holding(
                                products(wanted), transaction -> service.reserve(transaction, request, wanted))
                        .once(call)));
    }

    /** Expires a lapsed hold ahead of the sweep. This instance's clock only prompts that: the database's decides. */
    Uni<Reservation> get(UUID id) {
        return find(id).chain(known -> known.reservation().expiresAt().isAfter(Instant.now())
                ? Uni.createFrom().item(known.reservation())
                : changeIfHeld(known, List.of(), service::expireIfDue));
    }

    Uni<Reservation> changeLines(UUID id, Conditions conditions, List<LineRequest> lines) {
        return resolver.resolve(
                lines,
                wanted -> move(
                        id,
                        conditions,
                        wanted,
                        ReservationStatus.HELD,
                        (transaction, known) -> service.changeLines(transaction, known, wanted)));
    }

    /** Without lines, it sells all that is held. */
    Uni<Reservation> confirm(UUID id, Conditions conditions, List<LineRequest> lines, @Nullable String actor) {
        return resolver.resolve(
                lines,
                sold -> move(
                                id,
                                conditions,
                                List.of(),
                                ReservationStatus.CONFIRMED,
                                (transaction, known) -> service.confirm(transaction, known, sold, actor))
                        .invoke(result -> {
                            if (!sold.isEmpty() && !result.quantities().equals(WantedLine.quantities(sold))) {
                                throw result.conflict("The reservation is already confirmed, with other lines.");
                            }
                        }));
    }

    Uni<Reservation> release(UUID id, Conditions conditions, @Nullable String actor) {
        return move(
                id,
                conditions,
                List.of(),
                ReservationStatus.RELEASED,
                (transaction, known) -> service.release(transaction, known, actor));
    }

    Uni<Reservation> extend(UUID id, Conditions conditions, int ttlSeconds) {
        return move(
                id,
                conditions,
                List.of(),
                ReservationStatus.HELD,
                (transaction, known) -> service.extend(transaction, known, ttlSeconds));
    }

    Uni<Reservation> takeBack(
            UUID id,
            Conditions conditions,
            List<LineRequest> lines,
            @Nullable String actor,
            @Nullable IdempotentCall<Reservation> call) {
        return resolver.resolve(
                lines,
                returned -> find(id).chain(known ->
                        writes.submit(new StockWrite<>(products(returned), true, false, call, transaction -> {
                            service.check(conditions, known);
                            return service.takeBack(transaction, known, returned, actor);
                        }))));
    }

    /** Expires the holds whose time is up. Those with a locked row are left for the next sweep, and delay no other. */
    public Uni<Void> expireDue() {
        return Multi.createBy()
                .repeating()
                .uni(
                        AtomicReference<ReservationSnapshot>::new,
                        last -> database.call(Lane.ADMIN, () -> records.findDue(last.get(), BATCH_SIZE))
                                .invoke(due -> last.set(Iterables.getLast(due, null)))
                                .call(this::expire))
                .whilst(due -> due.size() == BATCH_SIZE)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<Void> expire(List<ReservationSnapshot> due) {
        return Multi.createFrom()
                .iterable(due)
                .onItem()
                .transformToUni(known -> writes.submitUnlessLocked(write(known, List.of(), service::expireIfDue))
                        .onFailure(UnavailableException.class)
                        .recoverWithItem(known.reservation()))
                .merge(BATCH_SIZE)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<ReservationSnapshot> find(UUID id) {
        return lookups.apply(id).map(found -> found.orElseThrow(() -> ReservationService.notFound(id)));
    }

    private Uni<Reservation> move(
            UUID id, Conditions conditions, List<WantedLine> wanted, ReservationStatus goal, Change change) {
        Change checked = (transaction, known) -> {
            service.check(conditions, known);
            return change.apply(transaction, known);
        };
        return find(id).chain(known -> changeIfHeld(known, wanted, checked)).invoke(result -> {
            if (result.status() != goal) {
                throw result.conflict(
                        "The reservation is already " + result.status().label() + ".");
            }
        });
    }

    private Uni<Reservation> changeIfHeld(ReservationSnapshot known, List<WantedLine> wanted, Change change) {
        return known.reservation().status() == ReservationStatus.HELD
                ? writes.submit(write(known, wanted, change))
                : Uni.createFrom().item(known.reservation());
    }

    /** Makes a write that locks what the hold has, and what it is to gain. */
    private static StockWrite<Reservation> write(ReservationSnapshot known, List<WantedLine> wanted, Change change) {
        Set<Long> products = new HashSet<>(known.products());
        products.addAll(products(wanted));
        return StockWrite.holding(
                products.isEmpty() ? NO_PRODUCT : products, transaction -> change.apply(transaction, known));
    }

    private static Set<Long> products(List<WantedLine> lines) {
        return WantedLine.quantities(lines).keySet();
    }
}
