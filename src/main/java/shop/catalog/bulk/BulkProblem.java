package shop.catalog.bulk;

import cacheguard.http.problem.ProblemMembers;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** What the refusal of an item may add. */
@ProblemMembers
@Schema
record BulkProblem(
        @Schema(description = "In a 412, the stock that was found in place of `expected`")
        long onHand) {}
