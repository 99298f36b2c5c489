package cacheguard.http.json;

import cacheguard.cache.Answer;
import cacheguard.http.problem.Problem;
import io.quarkus.smallrye.openapi.OpenApiFilter;
import jakarta.ws.rs.core.HttpHeaders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;

/** Adds to the OpenAPI document what holds for every call, so that a resource declares only its own statuses. */
@OpenApiFilter(stages = OpenApiFilter.RunStage.BUILD)
public class OpenApiConventions implements OASFilter {

    @Override
    public void filterOpenAPI(OpenAPI api) {
        api.getComponents().addSchema("Problem", problemSchema());
        Map<String, Schema> schemas = Map.copyOf(api.getComponents().getSchemas());
        Map<String, Schema> answered = new HashMap<>();
        schemas.forEach((name, schema) -> {
            if (schema.getProperties() != null && schema.getProperties().containsKey(Answer.SCHEMA_PROPERTY)) {
                answered.put(
                        "#/components/schemas/" + name, schema.getProperties().get(Answer.SCHEMA_PROPERTY));
                api.getComponents().removeSchema(name);
            }
        });
        api.getPaths()
                .getPathItems()
                .values()
                .forEach(path -> path.getOperations().forEach((method, operation) -> {
                    unwrapAnswer(operation.getResponses(), answered);
                    complete(method, operation);
                }));
    }

    /** A call that returns an {@link Answer} sends its value, under an ETag. */
    private static void unwrapAnswer(APIResponses responses, Map<String, Schema> answered) {
        APIResponse ok = responses.getAPIResponse("200");
        if (ok == null || ok.getContent() == null) {
            return;
        }
        ok.getContent().getMediaTypes().values().forEach(body -> {
            if (body.getSchema() != null
                    && answered.containsKey(body.getSchema().getRef())) {
                body.setSchema(answered.get(body.getSchema().getRef()));
                offer(responses, "304", "Unchanged since If-None-Match");
            }
        });
    }

    private static void complete(PathItem.HttpMethod method, Operation operation) {
        APIResponses responses = operation.getResponses();
        offer(responses, "400", "A field or parameter is invalid");
        if (operation.getRequestBody() != null) {
            offer(responses, "413", "The body is too large");
            offer(responses, "415", "The call does not take this Content-Type");
        }
        if (operation.getParameters() != null
                && operation.getParameters().stream()
                        .anyMatch(parameter -> HttpHeaders.IF_MATCH.equals(parameter.getName()))) {
            offer(responses, "412", "A precondition does not hold");
        }
        if (method == PathItem.HttpMethod.GET && responses.hasAPIResponse("304")) {
            offer(responses, "429", "This client has read too many absent keys; see Retry-After");
        }
        offer(responses, "503", "The database is down or at its limit; see Retry-After");
        responses.getAPIResponses().forEach((status, response) -> {
            if (status.startsWith("4") || status.startsWith("5")) {
                describeAsProblem(response);
            }
        });
    }

    private static void offer(APIResponses responses, String status, String description) {
        if (!responses.hasAPIResponse(status)) {
            responses.addAPIResponse(status, OASFactory.createAPIResponse().description(description));
        }
    }

    private static void describeAsProblem(APIResponse response) {
        response.content(OASFactory.createContent()
                .addMediaType(
                        Problem.MEDIA_TYPE,
                        OASFactory.createMediaType()
                                .schema(OASFactory.createSchema().ref("Problem"))));
    }

    private static Schema problemSchema() {
        Schema fieldError = schema(SchemaType.OBJECT)
                .addProperty("field", schema(SchemaType.STRING).addExample("price"))
                .addProperty("cause", schema(SchemaType.STRING).addExample("must be a number"));
        return schema(SchemaType.OBJECT)
                .description("An RFC 9457 problem. Some calls add members of their own.")
                .required(List.of("title", "status", "detail"))
                .addProperty("title", schema(SchemaType.STRING).addExample("Bad Request"))
                .addProperty("status", schema(SchemaType.INTEGER).addExample(400))
                .addProperty("detail", schema(SchemaType.STRING).addExample("price must be a number"))
                .addProperty("errors", schema(SchemaType.ARRAY).items(fieldError));
    }

    private static Schema schema(SchemaType type) {
        return OASFactory.createSchema().addType(type);
    }
}
