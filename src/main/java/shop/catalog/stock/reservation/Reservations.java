package shop.catalog.stock.reservation;

import cacheguard.UnavailableException;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.conditional.Conditions;
import cacheguard.http.paging.Page;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.idempotency.IdempotentCall;
import shop.catalog.stock.write.StockTransaction;
import shop.catalog.stock.write.StockWrite;
import shop.catalog.stock.write.StockWrites;

/** Brings each call to a lane, or a write to the queue of its products, without blocking. */
@Singleton
public class Reservations {

    private interface Change extends Function<StockTransaction, Hold> {}

    private static final int BATCH_SIZE = 200;

    private final ReservationService service;
    private final ReservationRecordService records;
    private final LineResolver resolver;
    private final StockWrites writes;
    private final DatabaseGuard database;
    private final Function<UUID, Uni<Optional<Hold>>> lookups;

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
                                WantedLine.products(wanted),
                                transaction -> service.reserve(transaction, request, wanted)
                                        .toReservation())
                        .once(call)));
    }

    /** Expires a lapsed hold ahead of the sweep. This instance's clock only prompts that: the database's decides. */
    Uni<Reservation> get(UUID id) {
        return find(id).chain(known -> known.due(Instant.now())
                        ? writes.submit(expiry(known))
                        : Uni.createFrom().item(known))
                .map(Hold::toReservation);
    }

    Uni<Page<Reservation>> list(ReservationFilter filter, @Nullable String cursor, int limit) {
        return database.call(Lane.SEARCH, () -> records.page(filter, cursor, limit));
    }

    Uni<Reservation> changeLines(UUID id, Conditions conditions, List<LineRequest> lines) {
        return resolver.resolve(lines, wanted -> {
            Change change = transaction -> service.changeLines(transaction, id, wanted);
            return move(id, conditions, wanted, ReservationStatus.HELD, change).map(Hold::toReservation);
        });
    }

    /** Without lines, it sells all that is held. */
    Uni<Reservation> confirm(UUID id, Conditions conditions, List<LineRequest> lines, @Nullable String actor) {
        return resolver.resolve(lines, sold -> {
            Change sell = transaction -> service.confirm(transaction, id, sold, actor);
            return move(id, conditions, List.of(), ReservationStatus.CONFIRMED, sell)
                    .map(sale -> {
                        if (!sold.isEmpty() && !sale.matches(sold)) {
                            throw sale.conflict("The reservation is already confirmed, with other lines.");
                        }
                        return sale.toReservation();
                    });
        });
    }

    Uni<Reservation> release(UUID id, Conditions conditions, @Nullable String actor) {
        Change release = transaction -> service.release(transaction, id, actor);
        return move(id, conditions, List.of(), ReservationStatus.RELEASED, release)
                .map(Hold::toReservation);
    }

    Uni<Reservation> extend(UUID id, Conditions conditions, int ttlSeconds) {
        Change extension = transaction -> service.extend(transaction, id, ttlSeconds);
        return move(id, conditions, List.of(), ReservationStatus.HELD, extension)
                .map(Hold::toReservation);
    }

    Uni<Reservation> takeBack(
            UUID id,
            Conditions conditions,
            List<LineRequest> lines,
            @Nullable String actor,
            @Nullable IdempotentCall<Reservation> call) {
        return resolver.resolve(lines, returned -> {
            Function<StockTransaction, Reservation> takeBack = transaction -> {
                service.check(transaction, id, conditions);
                return service.takeBack(transaction, id, returned, actor).toReservation();
            };
            StockWrite<Reservation> write = StockWrite.stocking(WantedLine.products(returned), takeBack);
            return find(id).chain(() -> writes.submit(write.about(id).once(call)));
        });
    }

    /** Expires the holds whose time is up. Those with a locked row are left for the next sweep, and delay no other. */
    public Uni<Void> expireDue() {
        return Multi.createBy()
                .repeating()
                .uni(
                        AtomicReference<Hold>::new,
                        last -> database.call(Lane.ADMIN, () -> records.findDue(last.get(), BATCH_SIZE))
                                .invoke(due -> last.set(Iterables.getLast(due, null)))
                                .call(this::expire))
                .whilst(due -> due.size() == BATCH_SIZE)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<Void> expire(List<Hold> due) {
        return Multi.createFrom()
                .iterable(due)
                .onItem()
                .transformToUni(known -> writes.submitUnlessLocked(expiry(known))
                        .onFailure(UnavailableException.class)
                        .recoverWithItem(known))
                .merge(BATCH_SIZE)
                .onItem()
                .ignoreAsUni();
    }

    private Uni<Hold> find(UUID id) {
        return lookups.apply(id).map(found -> found.orElseThrow(() -> ReservationService.notFound(id)));
    }

    private Uni<Hold> move(
            UUID id, Conditions conditions, List<WantedLine> wanted, ReservationStatus goal, Change change) {
        Change checked = transaction -> {
            service.check(transaction, id, conditions);
            return change.apply(transaction);
        };
        return find(id).chain(known -> known.held()
                        ? writes.submit(write(known, wanted, checked))
                        : Uni.createFrom().item(known))
                .invoke(result -> {
                    if (result.status() != goal) {
                        throw result.conflict(
                                "The reservation is already " + result.status().label() + ".");
                    }
                });
    }

    private StockWrite<Hold> expiry(Hold known) {
        return write(known, List.of(), transaction -> service.expireIfDue(transaction, known.id()));
    }

    /** Makes a write that locks what the hold has, and what it is to gain. */
    private static StockWrite<Hold> write(Hold known, List<WantedLine> wanted, Change change) {
        Set<Long> products = Set.copyOf(Sets.union(known.products(), WantedLine.products(wanted)));
        return StockWrite.holding(products, change).about(known.id());
    }
}
