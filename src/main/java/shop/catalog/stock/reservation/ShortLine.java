package shop.catalog.stock.reservation;

import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A line that cannot be met. An unknown or unpublished product looks like one that is sold out. */
@RegisterForReflection
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ShortLine(
        @Schema(description = "Absent for a sku that no published product has", examples = "42") @Nullable
        Long productId,

        @Schema(description = "Present if the request named it", examples = "MUG-1") @Nullable
        String sku,

        @Schema(examples = "2") long requested,

        @Schema(description = "The most that this call could have asked for", examples = "1")
        long available) {

    static List<ShortLine> among(List<WantedLine> wanted, LongUnaryOperator availableOfProduct) {
        List<ShortLine> found = new ArrayList<>();
        for (WantedLine line : wanted) {
            long available = availableOfProduct.applyAsLong(line.productId());
            if (available < line.quantity()) {
                Long productId = line.hidden() ? null : line.productId();
                found.add(new ShortLine(productId, line.sku(), line.quantity(), available));
            }
        }
        return found;
    }

    static void refuseIfAny(List<ShortLine> lines, String detail) {
        if (!lines.isEmpty()) {
            throw ProblemException.conflict(detail).with("shortLines", lines);
        }
    }
}
