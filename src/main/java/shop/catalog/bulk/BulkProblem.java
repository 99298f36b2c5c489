package shop.catalog.bulk;

import cacheguard.http.problem.ProblemMembers;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** What the refusal of an item may add. */
@ProblemMembers
@Schema
record BulkProblem(
        @Schema(description = "In a 412, the stock that was found in place of `expected`")
        long onHand,

        @Schema(description = "In a 409, where the product is stocked, if the item has to name one of them")
        List<String> locations) {}
