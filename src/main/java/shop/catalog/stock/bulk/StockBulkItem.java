package shop.catalog.stock.bulk;

import static java.util.Objects.requireNonNullElse;

import cacheguard.http.json.StrictJson;
import cacheguard.http.problem.ProblemException;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.PositiveOrZero;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.AdjustmentRequest;
import shop.catalog.stock.LocationLevel;
import shop.catalog.stock.StockChange;
import shop.catalog.stock.StockChange.Rule;
import shop.catalog.stock.StockLevelRequest;

/** One of the two single requests, for the product with a SKU. Their constraints hold for it. */
@RegisterForReflection
@Schema(description = "Has either onHand or delta")
record StockBulkItem(
        @NotBlank @Schema(examples = "TEE-NAVY-M") String sku,

        @Schema(description = "Sets the stock", examples = "40") @Nullable
        Long onHand,

        @Schema(description = "Only with onHand; true unless given") @Nullable
        Boolean tracked,

        @Schema(description = "Moves the stock; not zero") @Nullable
        Long delta,

        @PositiveOrZero @Schema(description = "The item applies only if its location's onHand is still this") @Nullable
        Long expected,

        @Schema(description = "For the ledger; set or adjustment unless given") @Nullable
        String reason,

        @Schema(description = "default unless given") @Nullable
        String location) {

    /** Refuses at once what is wrong whatever the stock. */
    Rule rule(StrictJson json) {
        Rule single = single(json);
        return (transaction, shelf) -> {
            if (expected != null) {
                LocationLevel level = onHand == null
                        ? StockChange.toAdjust(transaction, shelf, location)
                        : StockChange.toSet(transaction, shelf, location);
                if (level.onHand() != expected) {
                    throw ProblemException.of(
                                    412, "onHand is " + level.onHand() + ", but " + expected + " was expected.")
                            .with("onHand", level.onHand());
                }
            }
            return single.apply(transaction, shelf);
        };
    }

    private Rule single(StrictJson json) {
        if (onHand != null && delta == null) {
            @SuppressWarnings("NullAway") // The request fills in what is left out.
            StockLevelRequest request = json.valid(new StockLevelRequest(onHand, tracked, reason, location));
            return StockChange.set(request);
        }
        if (onHand != null || delta == null) {
            throw ProblemException.invalid("onHand", "or delta must be given, but not both");
        }
        if (tracked != null) {
            throw ProblemException.invalid("tracked", "must not be given with delta");
        }
        return StockChange.adjust(
                json.valid(new AdjustmentRequest(delta, requireNonNullElse(reason, "adjustment"), location)));
    }
}
