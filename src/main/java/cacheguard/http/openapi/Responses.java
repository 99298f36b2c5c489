package cacheguard.http.openapi;

import cacheguard.http.openapi.BodySchemas.Use;
import jakarta.ws.rs.core.HttpHeaders;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.PathItem.HttpMethod;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;
import org.jboss.resteasy.reactive.ResponseStatus;

/** Gives a call the statuses that follow from what it takes, and each status its body and headers. */
record Responses(BodySchemas schemas, ProblemSchemas problems) {

    void describe(Call call) {
        Map<String, APIResponse> responses =
                new TreeMap<>(call.operation().getResponses().getAPIResponses());
        correctSuccess(call.method(), responses);
        implied(call)
                .forEach((status, description) -> responses.putIfAbsent(
                        status, OASFactory.createAPIResponse().description(description)));
        responses.replaceAll((status, response) -> complete(call, status, response));
        call.operation().getResponses().setAPIResponses(responses);
    }

    /** Makes a new response, since Quarkus shares its 401 and 403 between calls. */
    private APIResponse complete(Call call, String status, APIResponse declared) {
        APIResponse response = OASFactory.createAPIResponse()
                .description(declared.getDescription())
                .headers(declared.getHeaders());
        if (!status.startsWith("2") && !status.startsWith("3")) {
            response.setContent(problems.of(call));
        } else if (declared.getContent() != null) {
            response.setContent(schemas.of(declared.getContent(), Use.ANSWER));
        }
        addHeaders(call, status, response);
        return response;
    }

    /** SmallRye guesses 201 for a POST that returns nothing, and does not know {@link ResponseStatus}. */
    private static void correctSuccess(Method method, Map<String, APIResponse> responses) {
        ResponseStatus declared = method.getAnnotation(ResponseStatus.class);
        boolean empty = method.getGenericReturnType().getTypeName().matches("void|.*<java\\.lang\\.Void>");
        String guess = responses.keySet().iterator().next();
        if (declared != null || (empty && guess.equals("201"))) {
            APIResponse success = Objects.requireNonNull(responses.remove(guess));
            responses.put(
                    String.valueOf(declared == null ? 204 : declared.value()),
                    guess.equals("201") ? success.description("Success") : success);
        }
    }

    private static Map<String, String> implied(Call call) {
        Map<String, String> statuses = new TreeMap<>();
        statuses.put("400", "A field or parameter is invalid");
        if (call.verb() == HttpMethod.GET) {
            statuses.put("304", "Unchanged since If-None-Match");
            statuses.put("429", "This client has read too many absent keys, or is blocked");
        } else {
            statuses.put("409", "The request conflicts with what is stored");
        }
        if (call.path().contains("{")) {
            statuses.put("404", "There is no such thing");
        }
        if (call.takes(HttpHeaders.IF_MATCH)) {
            statuses.put("412", "A precondition does not hold");
        }
        if (call.takesBody()) {
            statuses.put("413", "The body is too large");
            statuses.put("415", "The call does not take this Content-Type");
        }
        if (call.takes("Idempotency-Key")) {
            statuses.put("422", "The Idempotency-Key was used with a different request");
        }
        statuses.put("503", "The database is down or at its limit");
        statuses.put(APIResponses.DEFAULT, "A token or header that the call cannot accept, or a failure");
        return statuses;
    }

    private static void addHeaders(Call call, String status, APIResponse response) {
        if (status.equals("200") && call.verb() == HttpMethod.GET) {
            addHeader(response, HttpHeaders.ETAG, SchemaType.STRING, "A fingerprint of the body, if it has one");
            addHeader(response, "Cache-Status", SchemaType.STRING, "Where a cached read came from (RFC 9211)");
        } else if (status.equals("201") && call.verb() == HttpMethod.POST) {
            addHeader(response, HttpHeaders.LOCATION, SchemaType.STRING, "The path of what was created");
        } else if (status.equals("429") || status.equals("503")) {
            addHeader(response, HttpHeaders.RETRY_AFTER, SchemaType.INTEGER, "The seconds to wait");
        }
    }

    private static void addHeader(APIResponse response, String name, SchemaType type, String description) {
        response.addHeader(
                name, OASFactory.createHeader().description(description).schema(Schemas.of(type)));
    }
}
