package shop.catalog.stock.reservation;

import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.annotation.JsonValue;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.Locale;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A reservation is held, and then ends in one of the other three states for good. */
@RegisterForReflection
@Schema(enumeration = {"held", "confirmed", "released", "expired"})
enum ReservationStatus {
    HELD,
    CONFIRMED,
    RELEASED,
    EXPIRED;

    static ReservationStatus ofLabel(String label) {
        return Stream.of(values())
                .filter(status -> status.label().equals(label))
                .findAny()
                .orElseThrow(() -> ProblemException.invalid("status", "must be held, confirmed, released or expired"));
    }

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
