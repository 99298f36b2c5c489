package shop.catalog.stock.reservation;

import cacheguard.http.problem.ProblemMembers;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** What a 409 about a reservation may add. */
@ProblemMembers
@Schema
record ReservationProblem(
        @Schema(description = "The lines that cannot be met")
        List<ShortLine> shortLines,

        @Schema(description = "The state that rules the call out")
        ReservationStatus reservationStatus) {}
