package cacheguard.support;

import cacheguard.http.server.ApiRoot;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** An OpenAPI document, which tells where a real request and its answer differ from it. */
public final class Contract {

    /** A missing body or content type is empty. */
    public record Exchange(String method, String path, String sent, int status, String contentType, String answer) {}

    /** An operation, at a path that the pattern matches. */
    public record Operation(String method, String path, Pattern pattern, JsonNode node) {}

    /** The statuses that {@code default} stands for. A call must name any other. */
    private static final Set<Integer> OF_ANY_CALL = Set.of(401, 403, 405, 406, 412, 413, 415, 500);

    /** The HTTP server's own refusals, which have no body. */
    private static final Set<Integer> OF_THE_SERVER = Set.of(400, 403, 414, 431);

    private static final Set<String> NO_BODY = Set.of("", "null", "\"\"");

    private final SchemaRegistry registry = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            builder -> builder.schemaRegistryConfig(
                    SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

    private final List<Operation> operations = new ArrayList<>();
    private final Map<JsonNode, Schema> compiled = new ConcurrentHashMap<>();
    private final JsonNode document;
    private final JsonNode definitions;

    public Contract(JsonNode document) {
        this.document = document;
        this.definitions = document.at("/components/schemas").deepCopy();
        // Clients must let an answer gain fields, but here a field that the document lacks is a fault.
        definitions.forEach(schema -> {
            if (schema.has("properties") && !schema.has("additionalProperties")) {
                ((ObjectNode) schema).put("additionalProperties", false);
            }
        });
        document.get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, node) -> operations.add(new Operation(
                        method.toUpperCase(Locale.ROOT),
                        path,
                        Pattern.compile(path.replaceAll("\\{\\w+}", "[^/]+") + "/?"),
                        node))));
        // A literal segment goes before a parameter.
        operations.sort(Comparator.comparing(Operation::path));
    }

    public static Contract servedBy(Endpoint service) {
        return new Contract(
                service.anonymous().basePath("").get("/q/openapi?format=json").as(JsonNode.class));
    }

    public JsonNode document() {
        return document;
    }

    public List<Operation> operations() {
        return operations;
    }

    public List<String> faults(Exchange exchange) {
        if (!exchange.path().startsWith(ApiRoot.PATH)
                || Set.of("HEAD", "OPTIONS").contains(exchange.method())
                || (exchange.contentType().isEmpty() && OF_THE_SERVER.contains(exchange.status()))) {
            return List.of();
        }
        Optional<JsonNode> operation = operations.stream()
                .filter(each -> each.method().equals(exchange.method())
                        && each.pattern().matcher(exchange.path()).matches())
                .map(Operation::node)
                .findFirst();
        if (operation.isEmpty()) {
            return exchange.status() >= 400 ? List.of() : List.of("the call is not in the document");
        }
        List<String> faults = new ArrayList<>(ofAnswer(operation.get().get("responses"), exchange));
        // An answer that holds a problem has refused a part of its request.
        if (exchange.status() < 300 && !exchange.answer().contains("\"problem\":{")) {
            faults.addAll(ofAcceptedBody(operation.get().path("requestBody"), exchange));
        }
        return faults;
    }

    private List<String> ofAnswer(JsonNode responses, Exchange exchange) {
        JsonNode response = responses.get(String.valueOf(exchange.status()));
        if (response == null && !OF_ANY_CALL.contains(exchange.status())) {
            return List.of("the status is not in the document");
        }
        JsonNode content = (response != null ? response : responses.path("default")).path("content");
        if (content.isEmpty() && exchange.answer().isEmpty()) {
            return List.of();
        }
        String type = exchange.contentType().replaceFirst(";.*", "");
        if (!content.path(type).has("schema")) {
            return List.of("the document has no answer of the type '" + type + "'");
        }
        return type.endsWith("json")
                ? validate("answer", content.get(type).get("schema"), exchange.answer())
                : List.of();
    }

    /** What the service accepts, a generated client must be able to send. */
    private List<String> ofAcceptedBody(JsonNode body, Exchange exchange) {
        if (NO_BODY.contains(exchange.sent().strip())) {
            return body.path("required").asBoolean() ? List.of("the document demands a body") : List.of();
        }
        JsonNode schema = body.at("/content/application~1json/schema");
        return schema.isMissingNode() ? List.of() : validate("request", schema, exchange.sent());
    }

    private List<String> validate(String what, JsonNode schema, String json) {
        return compiled.computeIfAbsent(schema, this::compile).validate(json, InputFormat.JSON).stream()
                .limit(10)
                .map(error -> "the " + what + " at '" + error.getInstanceLocation() + "': " + error.getMessage())
                .toList();
    }

    /** Makes the schema a document of its own, with the components as its definitions. */
    private Schema compile(JsonNode schema) {
        ObjectNode whole = schema.deepCopy();
        whole.set("$defs", definitions);
        return registry.getSchema(whole.toString().replace("#/components/schemas/", "#/$defs/"));
    }
}
