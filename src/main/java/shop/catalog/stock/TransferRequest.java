package shop.catalog.stock;

import static java.util.Objects.requireNonNullElse;

import cacheguard.http.problem.ProblemException;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Moves units that are not reserved from one location to another. */
record TransferRequest(
        @NotNull @Size(min = 1, max = Location.MAX_LENGTH) @Schema(examples = "default")
        String from,

        @NotNull @Size(min = 1, max = Location.MAX_LENGTH) @Schema(examples = "berlin")
        String to,

        @NotNull @Positive @Max(StockLevel.MAX_ON_HAND) @Schema(examples = "10")
        Long quantity,

        @NotBlank @Size(max = 255) @Schema(description = "For the ledger", defaultValue = "transfer")
        String reason) {

    public TransferRequest {
        reason = requireNonNullElse(reason, "transfer");
        if (from != null && from.equals(to)) {
            throw ProblemException.invalid("to", "must differ from the location that the units come from");
        }
    }
}
