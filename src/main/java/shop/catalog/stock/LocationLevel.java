package shop.catalog.stock;

import io.quarkus.runtime.annotations.RegisterForReflection;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A product's stock at one location, as the API shows it. */
@RegisterForReflection
public record LocationLevel(
        @Schema(examples = "default") String location,
        @Schema(examples = "120") long onHand,
        @Schema(examples = "5") long reserved,
        @Schema(examples = "115") long available) {

    public static LocationLevel of(String location, long onHand, long reserved) {
        return new LocationLevel(location, onHand, reserved, Math.max(0, onHand - reserved));
    }
}
