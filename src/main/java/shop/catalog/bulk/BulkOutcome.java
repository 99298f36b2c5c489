package shop.catalog.bulk;

import cacheguard.http.json.JsonItem;
import cacheguard.http.problem.Problem;
import cacheguard.http.problem.ProblemException;
import io.quarkus.runtime.annotations.RegisterForReflection;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** What became of one item. */
@RegisterForReflection
public record BulkOutcome(
        @Schema(description = "Null if the item has none", examples = "TEE-NAVY-M") @Nullable
        String sku,

        @Schema(description = "What the single call would give", examples = "200")
        int status,

        @Schema(implementation = BulkProblem.class) @Nullable
        Problem problem) {

    /** A short item can have twenty faults, and ten thousand such would make an answer far larger than its request. */
    private static final int MAX_DETAIL = 400;

    public static BulkOutcome done(JsonItem item, int status) {
        return new BulkOutcome(item.label(), status, null);
    }

    public static BulkOutcome refused(JsonItem item, ProblemException refusal) {
        Problem problem = refusal.problem();
        String detail = problem.detail();
        if (detail.codePointCount(0, detail.length()) > MAX_DETAIL) {
            String beginning = detail.substring(0, detail.offsetByCodePoints(0, MAX_DETAIL));
            problem = ProblemException.of(refusal.status(), beginning + "…").problem();
        }
        return new BulkOutcome(item.label(), refusal.status(), problem);
    }
}
