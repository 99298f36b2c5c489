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
        return requireBetween("limit", limit, 1, MAX_LIMIT);
    }

    /** Returns the value, or throws a 400 that names the parameter and its range. */
    public static int requireBetween(String parameter, int value, int least, int most) {
        if (value < least || value > most) {
            throw ProblemException.invalid(parameter, "must be between " + least + " and " + most);
        }
        return value;
    }

    public @Nullable String cursor() {
        return cursor;
    }
}
