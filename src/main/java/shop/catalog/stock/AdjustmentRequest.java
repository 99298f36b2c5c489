package shop.catalog.stock;

import cacheguard.http.problem.ProblemException;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Moves a product's stock by an amount, whatever it is now. */
public record AdjustmentRequest(
        @NotNull
        @Min(-StockLevel.MAX_ON_HAND)
        @Max(StockLevel.MAX_ON_HAND)
        @Schema(description = "Not zero", examples = "-2")
        Long delta,

        @NotBlank @Size(max = 255) @Schema(examples = "Damaged in transit")
        String reason) {

    public AdjustmentRequest {
        if (delta != null && delta == 0) {
            throw ProblemException.invalid("delta", "must not be zero");
        }
    }
}
