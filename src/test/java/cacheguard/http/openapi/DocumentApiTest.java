package cacheguard.http.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.Contract.Operation;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What holds for every call of any service, so that a client can be generated. */
@QuarkusTest
class DocumentApiTest {

    private static List<Operation> operations() {
        return Api.contract().operations();
    }

    @Test
    void everyCallHasAnIdOfItsOwn() {
        assertThat(operations())
                .extracting(call -> call.node().path("operationId").asText())
                .contains("getCache", "listCaches")
                .allMatch(id -> id.matches("[a-z]+[A-Z][A-Za-z]*"))
                .doesNotHaveDuplicates();
    }

    @Test
    void everyCallHasASummaryASuccessAndProblemsForItsErrors() {
        for (Operation call : operations()) {
            JsonNode responses = call.node().get("responses");
            assertThat(call.node().path("summary").asText()).as(call.path()).isNotBlank();
            assertThat(responses.fieldNames())
                    .toIterable()
                    .as(call.path())
                    .contains("400", "503", "default")
                    .anyMatch(status -> status.startsWith("2"));
            responses.forEachEntry((status, response) -> {
                if (status.matches("[45]..|default")) {
                    assertThat(response.at("/content/application~1problem+json/schema/$ref")
                                    .asText())
                            .as("%s of %s %s", status, call.method(), call.path())
                            .endsWith("Problem");
                } else if (status.matches("20[01]")) {
                    assertThat(response.path("content"))
                            .as("%s of %s %s", status, call.method(), call.path())
                            .isNotEmpty()
                            .allMatch(body -> !body.path("schema").isEmpty());
                }
            });
        }
    }

    @Test
    void noReadTakesABodyAndNoPatchDemandsAField() {
        for (Operation call : operations()) {
            if (call.method().equals("GET")) {
                assertThat(call.node().has("requestBody")).as(call.path()).isFalse();
            } else if (call.method().equals("PATCH")) {
                String reference = call.node()
                        .at("/requestBody/content/application~1json/schema/$ref")
                        .asText();
                assertThat(reference).as(call.path()).endsWith("Patch");
                assertThat(Api.contract().document().at(reference.substring(1)).fieldNames())
                        .toIterable()
                        .contains("properties")
                        .doesNotContain("required");
            }
        }
    }

    /** Two records of one name get a number, which may move to the other in a later build. */
    @Test
    void everySchemaHasAStableNameAndIsTheServicesOwn() {
        JsonNode schemas = Api.contract().document().at("/components/schemas");

        assertThat(schemas).noneMatch(JsonNode::isEmpty);
        assertThat(schemas.fieldNames())
                .toIterable()
                .as("names, which @Schema(name) can change")
                .noneMatch(name -> name.matches(".*\\d(Request|Patch)?|Answer.*|JsonNode.*|HttpServer.*"));
    }
}
