package shop.catalog.product;

import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.validation.constraints.NotNull;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A price that takes the regular one's place for a time. */
@RegisterForReflection
public record Sale(
        @NotNull @Schema(examples = "19.90") BigDecimal price,

        @Schema(description = "Its first moment; null if it has always run", examples = "2027-03-01T00:00:00Z")
        @Nullable
        Instant startsAt,

        @Schema(description = "The first moment after it; null if it never ends", examples = "2027-03-08T00:00:00Z")
        @Nullable
        Instant endsAt) {

    /** Drops what PostgreSQL would not keep, so that sending a sale again changes nothing. */
    public Sale {
        startsAt = startsAt == null ? null : startsAt.truncatedTo(ChronoUnit.MICROS);
        endsAt = endsAt == null ? null : endsAt.truncatedTo(ChronoUnit.MICROS);
    }

    /** The SQL function {@code price_now} says the same. */
    boolean covers(Instant moment) {
        return (startsAt == null || !moment.isBefore(startsAt)) && (endsAt == null || moment.isBefore(endsAt));
    }
}
