package shop.catalog.stock.reservation;

import static java.util.stream.Collectors.toMap;

import cacheguard.http.problem.ProblemException;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Stock set aside for one checkout, as the API shows it. */
@RegisterForReflection
record Reservation(
        UUID id,
        ReservationStatus status,
        @Schema(examples = "cart-8841") @Nullable String reference,
        Instant createdAt,
        Instant expiresAt,
        List<ReservationLine> lines) {

    Map<Long, Long> quantities() {
        return byProduct(ReservationLine::quantity);
    }

    /** Adds up, since plain SQL can give a product several lines. */
    Map<Long, Long> byProduct(Function<ReservationLine, Long> units) {
        return lines.stream().collect(toMap(ReservationLine::productId, units, Long::sum));
    }

    /** Makes a 409 that names the state. */
    ProblemException conflict(String detail) {
        return ProblemException.conflict(detail).with("reservationStatus", status.label());
    }
}
