package shop.catalog.stock.reservation;

import static java.util.stream.Collectors.toSet;

import cacheguard.http.problem.ProblemException;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A reservation as it is stored, in any state. Triggers move the stock as its lots change, and when it ends.
 *
 * @param currency what it is charged in, unless each product is in its own
 */
@RegisterForReflection
record Hold(
        UUID id,
        ReservationStatus status,
        @Nullable String reference,
        @Nullable String currency,
        Instant createdAt,
        Instant expiresAt,
        List<Lot> lots) {

    static final int DEFAULT_SECONDS = 900;
    static final int MAX_SECONDS = 7 * 24 * 60 * 60;

    static Hold begin(ReservationRequest request, List<Lot> lots, Instant now) {
        return new Hold(
                UUID.randomUUID(),
                ReservationStatus.HELD,
                request.reference(),
                request.currency(),
                now,
                now.plusSeconds(request.ttlSeconds()),
                lots);
    }

    boolean held() {
        return status == ReservationStatus.HELD;
    }

    boolean due(Instant now) {
        return held() && !expiresAt.isAfter(now);
    }

    Set<Long> products() {
        return lots.stream().map(Lot::productId).collect(toSet());
    }

    List<Lot> lotsOf(long productId) {
        return lots.stream().filter(lot -> lot.productId() == productId).toList();
    }

    /** Whether these lines ask for exactly what it has. */
    boolean matches(List<WantedLine> lines) {
        return products().equals(WantedLine.products(lines))
                && lines.stream()
                        .allMatch(line -> Supply.of(lotsOf(line.productId()), Lot::quantity)
                                .isUsedUpBy(line));
    }

    Hold withStatus(ReservationStatus end) {
        return new Hold(id, end, reference, currency, createdAt, expiresAt, lots);
    }

    Hold withExpiry(Instant time) {
        return new Hold(id, status, reference, currency, createdAt, time, lots);
    }

    Hold withLots(List<Lot> others) {
        return new Hold(id, status, reference, currency, createdAt, expiresAt, others);
    }

    /** Shows a hold whose time is up as expired, though no sweep has seen it yet. */
    Hold asOf(Instant now) {
        return due(now) ? withStatus(ReservationStatus.EXPIRED) : this;
    }

    /** Makes a 409 that names the state. */
    ProblemException conflict(String detail) {
        return ProblemException.conflict(detail).with("reservationStatus", status.label());
    }

    Reservation toReservation() {
        return new Reservation(id, status, reference, createdAt, expiresAt, ReservationLine.showing(lots));
    }
}
