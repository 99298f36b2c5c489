package shop.catalog.stock.reservation;

import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.Table;
import jakarta.persistence.Transient;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.hibernate.Hibernate;
import org.jspecify.annotations.Nullable;

/** A row of {@code reservation} with its lines. Triggers move the stock as the lines change, and when it ends. */
@Entity
@Table(name = "reservation")
class ReservationEntity {

    @Id
    private UUID id;

    @Enumerated(EnumType.STRING)
    private ReservationStatus status;

    private @Nullable String reference;
    private Instant createdAt;
    private Instant expiresAt;

    @SuppressWarnings("UnusedVariable") // The pruning reads it, in SQL.
    private @Nullable Instant endedAt;

    @SuppressWarnings("UnusedVariable") // A trigger copies it into the ledger.
    private @Nullable String endedBy;

    @Column(insertable = false, updatable = false)
    private long revision;

    @ElementCollection
    @CollectionTable(name = "reservation_line", joinColumns = @JoinColumn(name = "reservation_id"))
    @OrderColumn(name = "position")
    private List<ReservationLine> lines;

    @Transient
    private @Nullable List<ReservationLine> knownLines;

    ReservationEntity() {}

    ReservationEntity(ReservationRequest request, List<ReservationLine> lines, Instant now) {
        this.id = UUID.randomUUID();
        this.status = ReservationStatus.HELD;
        this.reference = request.reference();
        this.createdAt = now;
        this.expiresAt = now.plusSeconds(request.ttlSeconds());
        this.lines = lines;
    }

    boolean isHeld() {
        return status == ReservationStatus.HELD;
    }

    boolean isDue(Instant now) {
        return isHeld() && !expiresAt.isAfter(now);
    }

    void end(ReservationStatus end, Instant now, @Nullable String actor) {
        status = end;
        endedAt = now;
        endedBy = actor;
    }

    void lastUntil(Instant time) {
        if (time.isAfter(expiresAt)) {
            expiresAt = time;
        }
    }

    /** Spares the query for the lines if they have not changed since the snapshot. */
    void recall(ReservationSnapshot known) {
        if (known.revision() == revision) {
            knownLines = known.reservation().lines();
        }
    }

    List<ReservationLine> lines() {
        if (knownLines != null && !Hibernate.isInitialized(lines)) {
            return knownLines;
        }
        // A position is empty where plain SQL has dropped a line.
        return lines.stream().filter(Objects::nonNull).toList();
    }

    /** A new list makes Hibernate delete the old lines and insert these, which is what the triggers follow. */
    void replaceLines(List<ReservationLine> newLines) {
        lines = new ArrayList<>(newLines);
    }

    void takeBack(long productId, long quantity) {
        long left = quantity;
        for (int i = 0; left > 0; i++) {
            ReservationLine line = lines.get(i);
            if (line != null && line.productId() == productId) {
                long units = Math.min(left, line.returnable());
                lines.set(i, line.withMoreReturned(units));
                left -= units;
            }
        }
    }

    Reservation toReservation() {
        return showing(status);
    }

    /** Shows a hold whose time is up as expired, though no sweep has seen it yet. */
    Reservation toReservation(Instant now) {
        return showing(isDue(now) ? ReservationStatus.EXPIRED : status);
    }

    ReservationSnapshot toSnapshot() {
        return new ReservationSnapshot(toReservation(), revision);
    }

    private Reservation showing(ReservationStatus shown) {
        return new Reservation(id, shown, reference, createdAt, expiresAt, lines());
    }
}
