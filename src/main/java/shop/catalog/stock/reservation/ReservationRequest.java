package shop.catalog.stock.reservation;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Money;

/** Asks for all of its lines, or none. */
record ReservationRequest(
        @NotNull @Size(min = 1, max = LineRequest.MAX_LINES) List<@NotNull @Valid LineRequest> lines,

        @Positive @Max(Hold.MAX_SECONDS) @Schema(defaultValue = "" + Hold.DEFAULT_SECONDS)
        Integer ttlSeconds,

        @Size(max = 255) @Schema(description = "The caller's own note", examples = "cart-8841") @Nullable
        String reference,

        // Left out of the JSON, as in LineRequest, so that keys from before this field keep their digest.
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Schema(description = "Charges every line in this currency, in place of each product's own")
        @Nullable
        String currency) {

    public ReservationRequest {
        ttlSeconds = requireNonNullElse(ttlSeconds, Hold.DEFAULT_SECONDS);
        Money.checkCurrency(currency);
    }
}
