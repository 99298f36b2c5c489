package shop.catalog.http;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
class OpenApiApiTest {

    @Test
    void aCachedAnswerIsDocumentedAsItsValue() {
        JsonNode api =
                Api.anonymous().basePath("").get("/q/openapi?format=json").as(JsonNode.class);
        JsonNode responses = api.at("/paths/~1api~1v1~1users~1{id}/get/responses");

        assertThat(responses.at("/200/content/application~1json/schema/$ref").asText())
                .endsWith("/Profile");
        assertThat(responses.fieldNames()).toIterable().contains("304", "429");
        assertThat(api.at("/components/schemas")).noneMatch(JsonNode::isEmpty);
        assertThat(api.at("/components/schemas").fieldNames())
                .toIterable()
                .noneMatch(name -> name.matches("Answer.*|ValueType.*|Document|Source|HttpServer.*"));
    }

    @Test
    void everyCallHasASummaryASuccessAndProblemsForItsErrors() {
        JsonNode api =
                Api.anonymous().basePath("").get("/q/openapi?format=json").as(JsonNode.class);

        assertThat(api.at("/components/securitySchemes/bearer/scheme").asText()).isEqualTo("bearer");
        assertThat(api.at("/paths/~1api~1v1~1users~1{id}/put/responses").fieldNames())
                .toIterable()
                .contains("200", "201", "400", "401", "403", "412", "413", "415", "503");
        api.get("paths")
                .forEachEntry((path, operations) -> operations.forEachEntry((method, operation) -> {
                    assertThat(operation.path("summary").asText())
                            .as("%s %s", method, path)
                            .isNotBlank();
                    assertThat(operation.get("responses").fieldNames())
                            .toIterable()
                            .anyMatch(status -> status.startsWith("2"));
                    assertThat(operation
                                    .at("/responses/503/content/application~1problem+json/schema/$ref")
                                    .asText())
                            .endsWith("/Problem");
                }));
    }
}
