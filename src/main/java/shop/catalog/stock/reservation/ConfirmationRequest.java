package shop.catalog.stock.reservation;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Says how much of a hold is sold. */
record ConfirmationRequest(
        @Size(min = 1, max = LineRequest.MAX_LINES) @Schema(description = "Without them, all that is held") @Nullable
        List<@NotNull @Valid LineRequest> lines) {}
