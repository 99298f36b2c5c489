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

        @Schema(description = "Held or, once confirmed, sold", examples = "2")
        long quantity,

        @Schema(description = "Of one unit, when it was reserved", examples = "24.90")
        BigDecimal price,

        @Schema(examples = "EUR") String currency,

        @Schema(description = "Of the quantity sold", examples = "0")
        long returned) {

    long returnable() {
        return quantity - returned;
    }

    ReservationLine withQuantity(long units) {
        return new ReservationLine(productId, units, price, currency, returned);
    }

    ReservationLine withMoreReturned(long units) {
        return new ReservationLine(productId, quantity, price, currency, returned + units);
    }
}
