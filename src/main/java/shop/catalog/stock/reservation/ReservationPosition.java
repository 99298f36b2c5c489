package shop.catalog.stock.reservation;

import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.PositiveOrZero;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/** A reservation's place in a list. Its time is a number, which constraints can keep within PostgreSQL's range. */
@RegisterForReflection
record ReservationPosition(
        @PositiveOrZero @Max(ReservationPosition.YEAR_9999) long micros,
        @NotNull UUID id) {

    private static final long YEAR_9999 = 253_370_764_800_000_000L;

    static final ReservationPosition START = new ReservationPosition(YEAR_9999, new UUID(0, 0));

    static ReservationPosition of(Reservation reservation) {
        return new ReservationPosition(
                ChronoUnit.MICROS.between(Instant.EPOCH, reservation.createdAt()), reservation.id());
    }

    Instant createdAt() {
        return Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    }
}
