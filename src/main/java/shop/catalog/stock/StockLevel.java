package shop.catalog.stock;

import static java.util.Objects.requireNonNullElseGet;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** A product's stock, as the API shows it. Its figures are the totals of all locations. */
@RegisterForReflection
public record StockLevel(
        @Schema(examples = "42") long productId,
        @Schema(examples = "120") long onHand,

        @Schema(description = "Held by reservations that have not ended", examples = "5")
        long reserved,

        @Schema(description = "onHand less reserved, and never below zero", examples = "115")
        long available,

        @Schema(description = "Stock that is not tracked can always be reserved")
        boolean tracked,

        @Schema(description = "default, and wherever else it has been stocked, in the order of their codes")
        List<LocationLevel> locations) {

    /** The most that can be on hand at one location. The tables have the same limit. */
    public static final long MAX_ON_HAND = 1_000_000_000_000L;

    public StockLevel {
        // An answer that an earlier release stored for an idempotency key has none.
        locations =
                requireNonNullElseGet(locations, () -> List.of(LocationLevel.of(Location.DEFAULT, onHand, reserved)));
    }

    public static StockLevel of(long productId, boolean tracked, Collection<LocationLevel> locations) {
        List<LocationLevel> ordered = new ArrayList<>(locations);
        ordered.sort(Comparator.comparing(LocationLevel::location));
        long onHand = 0;
        long reserved = 0;
        for (LocationLevel level : ordered) {
            onHand += level.onHand();
            reserved += level.reserved();
        }
        return new StockLevel(productId, onHand, reserved, Math.max(0, onHand - reserved), tracked, ordered);
    }
}
