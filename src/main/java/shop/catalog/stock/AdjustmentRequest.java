package shop.catalog.stock;

import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.annotation.JsonInclude;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Moves a product's stock by an amount, whatever it is now. */
// An idempotency key remembers a digest of this JSON, so a field that a request leaves out must not show in it.
@JsonInclude(JsonInclude.Include.NON_NULL)
public record AdjustmentRequest(
        @NotNull
        @Min(-StockLevel.MAX_ON_HAND)
        @Max(StockLevel.MAX_ON_HAND)
        @Schema(description = "Not zero", examples = "-2")
        Long delta,

        @NotBlank @Size(max = 255) @Schema(examples = "Damaged in transit")
        String reason,

        @Size(min = 1, max = Location.MAX_LENGTH) @Schema(description = "default unless given") @Nullable
        String location) {

    public AdjustmentRequest {
        if (delta != null && delta == 0) {
            throw ProblemException.invalid("delta", "must not be zero");
        }
    }
}
