package shop.catalog.stock.reservation;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Asks for all of its lines, or none. */
record ReservationRequest(
        @NotNull @Size(min = 1, max = 100) List<@NotNull @Valid Line> lines,

        @Positive @Max(HoldTime.MAX) @Schema(defaultValue = "" + HoldTime.DEFAULT)
        Integer ttlSeconds,

        @Size(max = 255) @Schema(description = "The caller's own note", examples = "cart-8841") @Nullable
        String reference) {

    @Schema(name = "ReservationRequestLine")
    public record Line(
            @NotNull @Positive @Schema(examples = "42") Long productId,

            @NotNull @Positive @Max(1_000_000) @Schema(examples = "2")
            Long quantity) {}

    public ReservationRequest {
        ttlSeconds = requireNonNullElse(ttlSeconds, HoldTime.DEFAULT);
    }

    /** Adds up the lines that name the same product, in the order of first mention. */
    Map<Long, Long> quantities() {
        return lines.stream().collect(toMap(Line::productId, Line::quantity, Long::sum, LinkedHashMap::new));
    }
}
