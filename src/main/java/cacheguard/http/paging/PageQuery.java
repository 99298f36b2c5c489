package cacheguard.http.paging;

import cacheguard.http.input.MayBeBlank;
import cacheguard.http.problem.ProblemException;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.ws.rs.DefaultValue;
import org.eclipse.microprofile.openapi.annotations.enums.SchemaType;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The paging parameters of every list, as a {@code @BeanParam}. */
@RegisterForReflection
public class PageQuery {

    private static final int MAX_LIMIT = 200;

    @RestQuery("limit")
    @DefaultValue("50")
    @Parameter(
            description = "How many items a page holds",
            schema = @Schema(type = SchemaType.INTEGER, minimum = "1", maximum = "" + MAX_LIMIT))
    int limit;

    @RestQuery("cursor")
    @MayBeBlank
    @Parameter(description = "The `next` of the previous page")
    @Nullable
    String cursor;

    /** Throws a 400 if the limit is out of range. */
    public int limit() {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw ProblemException.invalid("limit", "must be between 1 and " + MAX_LIMIT);
        }
        return limit;
    }

    public @Nullable String cursor() {
        return cursor;
    }
}
