package shop.catalog.product.transfer;

import cacheguard.http.problem.ProblemMembers;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import shop.catalog.product.transfer.csv.Fault;

/** What the refusal of a file adds. */
@ProblemMembers
@Schema
record TransferProblem(
        @Schema(description = "What is wrong in the file") List<Fault> errors,

        @Schema(description = "Whether there may be more faults than are listed")
        boolean truncated) {}
