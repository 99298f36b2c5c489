package cacheguard.http.openapi;

import cacheguard.http.input.Signature;
import cacheguard.http.openapi.BodySchemas.Use;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.PathItem.HttpMethod;
import org.eclipse.microprofile.openapi.models.parameters.RequestBody;
import org.jboss.jandex.IndexView;

/**
 * Makes the OpenAPI document say what the code does, so that a resource declares only its summaries and its own
 * statuses. It runs in the build, and the application only serves the result.
 */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public class OpenApiConventions implements OASFilter {

    private final IndexView index;

    public OpenApiConventions(IndexView index) {
        this.index = index;
    }

    @Override
    public void filterOpenAPI(OpenAPI api) {
        List<Call> calls = Call.allOf(api, index);
        Records records = new Records(index);
        api.getComponents().addSchema(ProblemSchemas.NAME, ProblemSchemas.common());
        BodySchemas schemas = new BodySchemas(api.getComponents().getSchemas(), records);
        Responses responses = new Responses(schemas, new ProblemSchemas(index, schemas));
        Parameters parameters = new Parameters(api.getPaths(), schemas);

        // Answers come first: a record that travels both ways keeps its name there, and parameters take their types.
        calls.forEach(responses::describe);
        for (Call call : calls) {
            call.operation().setOperationId(call.id());
            describeBody(call, schemas);
            parameters.describe(call);
        }
        api.getComponents().setSchemas(schemas.components());
    }

    private static void describeBody(Call call, BodySchemas schemas) {
        RequestBody body = call.operation().getRequestBody();
        if (body == null) {
            return;
        }
        if (!call.takesBody()) {
            // SmallRye takes some of the framework's own parameters for a body.
            call.operation().setRequestBody(null);
            return;
        }
        boolean patch = call.verb() == HttpMethod.PATCH;
        body.setRequired(!Signature.hasOptionalBody(call.method()));
        if (body.getContent().hasMediaType(MediaType.APPLICATION_JSON)) {
            body.getContent().removeMediaType(MediaType.WILDCARD);
        }
        body.setContent(schemas.of(body.getContent(), patch ? Use.PATCH : Use.REQUEST));
    }
}
