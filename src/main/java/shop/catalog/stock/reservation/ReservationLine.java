package shop.catalog.stock.reservation;

import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.persistence.Embeddable;
import java.math.BigDecimal;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** One product of a reservation, at the price of one unit when it was reserved. */
@Embeddable
@RegisterForReflection
record ReservationLine(
        @Schema(examples = "42") long productId,
        @Schema(examples = "2") long quantity,

        @Schema(description = "Of one unit, when it was reserved", examples = "24.90")
        BigDecimal price,

        @Schema(examples = "EUR") String currency) {}
