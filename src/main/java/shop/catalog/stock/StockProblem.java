package shop.catalog.stock;

import cacheguard.http.problem.ProblemMembers;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** What a 409 about setting stock may add. */
@ProblemMembers
@Schema
record StockProblem(
        @Schema(description = "Where the product is stocked, if the call has to name one of them")
        List<String> locations) {}
