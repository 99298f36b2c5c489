package shop.catalog.stock.reservation;

import static java.util.Objects.requireNonNullElse;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Positive;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Asks that a hold last at least this long from now. */
record ExtensionRequest(
        @Positive @Max(Hold.MAX_SECONDS) @Schema(defaultValue = "" + Hold.DEFAULT_SECONDS)
        Integer ttlSeconds) {

    public ExtensionRequest {
        ttlSeconds = requireNonNullElse(ttlSeconds, Hold.DEFAULT_SECONDS);
    }
}
