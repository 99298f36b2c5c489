package shop.catalog.stock.reservation;

import com.fasterxml.jackson.annotation.JsonInclude;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.Location;

/** So many units of the product with this id or this SKU. */
// An idempotency key remembers a digest of this JSON, so a field that a request leaves out must not show in it.
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(name = "ReservationRequestLine", description = "Names either a productId or a sku")
record LineRequest(
        @Positive @Schema(examples = "42") @Nullable Long productId,

        @Size(min = 1, max = 255) @Schema(examples = "MUG-1") @Nullable
        String sku,

        @NotNull @Positive @Max(1_000_000) @Schema(examples = "2")
        Long quantity,

        @Size(min = 1, max = Location.MAX_LENGTH)
        @Schema(description = "Without it, the locations serve in the order of their codes")
        @Nullable
        String location) {

    static final int MAX_LINES = 100;
}
