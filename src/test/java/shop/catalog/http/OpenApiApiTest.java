package shop.catalog.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.support.Api;
import cacheguard.support.Contract;
import cacheguard.support.ContractFilter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.specification.FilterableRequestSpecification;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import shop.catalog.product.Products;

/** Every API test checks the document. This one pins what they cannot see, and shows that their check can fail. */
@QuarkusTest
class OpenApiApiTest {

    private static final String PRODUCT = "/paths/~1api~1v1~1products~1{id}";

    @Test
    void aCachedAnswerIsDocumentedAsItsValue() {
        JsonNode responses = at("/paths/~1api~1v1~1users~1{id}/get/responses");

        assertThat(responses.at("/200/content/application~1json/schema/$ref").asText())
                .endsWith("/Profile");
        assertThat(responses.fieldNames()).toIterable().contains("304", "429");
    }

    @Test
    void aWriteHasItsTokenAndItsStatuses() {
        assertThat(at("/components/securitySchemes/bearer/scheme").asText()).isEqualTo("bearer");
        assertThat(at("/paths/~1api~1v1~1users~1{id}/put/responses").fieldNames())
                .toIterable()
                .contains("200", "201", "400", "401", "403", "412", "413", "415", "503");
    }

    @Test
    void aRecordThatTravelsBothWaysIsWholeInAnAnswerAndOptionalInARequest() {
        assertThat(at("/components/schemas/Contact/required"))
                .extracting(JsonNode::asText)
                .containsExactly("email", "phone");
        assertThat(at("/components/schemas/ContactRequest").fieldNames())
                .toIterable()
                .contains("properties")
                .doesNotContain("required");
    }

    @Test
    void everyProductIdInAParameterIsANumberAsInTheBodies() {
        List<JsonNode> ids = Api.contract().operations().stream()
                .flatMap(call -> call.node().path("parameters").valueStream().filter(parameter -> {
                    String name = parameter.get("name").asText();
                    return name.equals("productId")
                            || (name.matches("ids?") && call.path().matches("/api/v1/(products|stock).*"));
                }))
                .map(parameter -> parameter.get("schema"))
                .toList();

        assertThat(ids)
                .extracting(schema -> (schema.has("items") ? schema.get("items") : schema)
                        .path("type")
                        .asText())
                .containsOnly("integer");
    }

    @Test
    void everyRequestOfTheTestsIsChecked() {
        for (RequestSpecification request : List.of(
                Api.anonymous(), Api.admin(), Api.as("ada"), Api.endpoint().admin())) {
            assertThat(((FilterableRequestSpecification) request).getDefinedFilters())
                    .hasAtLeastOneElementOfType(ContractFilter.class);
        }
    }

    @Test
    void theCheckNoticesEachKindOfUntruth() {
        String path = "/products/" + Products.create();
        Consumer<RequestSpecification> read = api -> api.get(path);
        Consumer<RequestSpecification> patch =
                api -> api.body("{\"price\": 19.9}").patch(path);
        String fields = "/components/schemas/Product/properties";

        assertNoticed(read, fields + "/compareAtPrice", field -> field.put("type", "number"), "null found");
        assertNoticed(read, fields + "/id", field -> field.put("type", "string"), "string expected");
        assertNoticed(read, fields + "/updatedAt", field -> field.put("format", "uuid"), "uuid");
        assertNoticed(read, fields, all -> all.remove("tags"), "'tags' is not defined");
        assertNoticed(
                read,
                "/components/schemas/Product",
                all -> all.withArray("required").add("ean"),
                "'ean'");
        assertNoticed(read, PRODUCT, calls -> calls.remove("get"), "the call is not");
        assertNoticed(read, PRODUCT + "/get/responses", all -> all.remove("200"), "the status is not");
        assertNoticed(read, PRODUCT + "/get/responses/200", ok -> ok.remove("content"), "no answer of the type");
        assertNoticed(
                read, PRODUCT + "/get", get -> get.putObject("requestBody").put("required", true), "a body");
        assertNoticed(
                patch,
                "/components/schemas/ProductPatch",
                all -> all.withArray("required").add("sku"),
                "'sku'");
    }

    /** Makes a real request, and checks it against a document that is spoilt in one place. */
    private static void assertNoticed(
            Consumer<RequestSpecification> request, String place, Consumer<ObjectNode> spoil, String fault) {
        JsonNode document = Api.contract().document().deepCopy();
        spoil.accept((ObjectNode) document.at(place));
        RequestSpecification checked = Api.unchecked().admin().filter(new ContractFilter(() -> new Contract(document)));

        request.accept(Api.admin());
        assertThatThrownBy(() -> request.accept(checked))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("where OpenAPI is untrue")
                .hasMessageContaining(fault);
    }

    private static JsonNode at(String pointer) {
        return Api.contract().document().at(pointer);
    }
}
