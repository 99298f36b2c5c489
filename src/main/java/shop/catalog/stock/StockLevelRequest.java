package shop.catalog.stock;

import static java.util.Objects.requireNonNullElse;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.PositiveOrZero;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Sets a product's stock, as after counting it. */
record StockLevelRequest(
        @NotNull @PositiveOrZero @Max(StockLevel.MAX_ON_HAND) @Schema(examples = "120")
        Long onHand,

        @Schema(defaultValue = "true") Boolean tracked) {

    public StockLevelRequest {
        tracked = requireNonNullElse(tracked, true);
    }
}
