package shop.catalog.stock;

import static java.util.Objects.requireNonNullElse;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.constraints.Size;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Sets a product's stock, as after counting it. */
public record StockLevelRequest(
        @NotNull @PositiveOrZero @Max(StockLevel.MAX_ON_HAND) @Schema(examples = "120")
        Long onHand,

        @Schema(description = "For all locations", defaultValue = "true")
        Boolean tracked,

        @NotBlank @Size(max = 255) @Schema(description = "For the ledger", defaultValue = "set")
        String reason,

        @Size(min = 1, max = Location.MAX_LENGTH)
        @Schema(description = "default unless given; needed if the product is stocked in several")
        @Nullable
        String location) {

    public StockLevelRequest {
        tracked = requireNonNullElse(tracked, true);
        reason = requireNonNullElse(reason, "set");
    }
}
