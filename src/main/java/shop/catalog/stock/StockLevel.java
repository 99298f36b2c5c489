package shop.catalog.stock;

import io.quarkus.runtime.annotations.RegisterForReflection;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A product's stock, as the API shows it. */
@RegisterForReflection
public record StockLevel(
        @Schema(examples = "42") long productId,
        @Schema(examples = "120") long onHand,

        @Schema(description = "Held by reservations that have not ended", examples = "5")
        long reserved,

        @Schema(description = "onHand less reserved, and never below zero", examples = "115")
        long available,

        @Schema(description = "Stock that is not tracked can always be reserved")
        boolean tracked) {

    /** The most that can be on hand. The table has the same limit. */
    public static final long MAX_ON_HAND = 1_000_000_000_000L;

    static StockLevel of(long productId, long onHand, long reserved, boolean tracked) {
        return new StockLevel(productId, onHand, reserved, Math.max(0, onHand - reserved), tracked);
    }
}
