package shop.catalog.stock.reservation;

import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** A line that cannot be met. A product that is unknown, unpublished or not priced in the currency looks sold out. */
@RegisterForReflection
@JsonInclude(JsonInclude.Include.NON_NULL)
record ShortLine(
        @Schema(description = "Absent for a sku that no published product has", examples = "42") @Nullable
        Long productId,

        @Schema(description = "Present if the request named it", examples = "MUG-1") @Nullable
        String sku,

        @Schema(description = "Present if the request named it", examples = "berlin") @Nullable
        String location,

        @Schema(examples = "2") long requested,

        @Schema(description = "The most that this call could have asked for", examples = "1")
        long available) {

    static List<ShortLine> among(List<WantedLine> wanted, LongFunction<Supply> supplyOfProduct) {
        List<ShortLine> found = new ArrayList<>();
        wanted.forEach(
                line -> found.addAll(supplyOfProduct.apply(line.productId()).shortOf(line)));
        return found;
    }

    static ProblemException refusal(List<ShortLine> lines, String detail) {
        return ProblemException.conflict(detail).with("shortLines", lines);
    }
}
