package cacheguard.http.page;

import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class PageApiTest {

    private static final Path RESOURCES = Path.of("src", "main", "resources");

    @Test
    void thePageComesUnderAStrictPolicy() {
        Response page = browser().get("/");

        assertThat(page.statusCode()).isEqualTo(200);
        assertThat(page.contentType()).startsWith("text/html");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "frame-ancestors 'none'", "require-trusted-types-for")
                .doesNotContain("unsafe", "*", ":");
    }

    @Test
    void everyFileIsServedAsItIsWritten() throws IOException {
        try (Stream<Path> tree = Files.walk(RESOURCES.resolve("page"))) {
            List<Path> files = tree.filter(Files::isRegularFile).toList();

            assertThat(files)
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file)
                            .hasBinaryContent(browser()
                                    .get("/" + RESOURCES.relativize(file))
                                    .asByteArray()));
        }
    }

    @Test
    void aBrowserChecksItsCopyBeforeEachUse() {
        Response first = browser().get("/page/main.js");

        assertThat(first.header("Cache-Control")).isEqualTo("no-cache");
        browser()
                .header("If-None-Match", first.header("ETag"))
                .get("/page/main.js")
                .then()
                .statusCode(304);
        browser().header("If-None-Match", first.header("ETag")).get("/").then().statusCode(200);
    }

    @ParameterizedTest
    @CsvSource({
        "/page/absent.js, 404",
        "/page/, 404",
        "/page/lib, 404",
        "/application.properties, 404",
        "/page/../application.properties, 400"
    })
    void nothingElseIsServed(String path, int status) {
        assertProblem(browser().get(path), status);
    }

    @Test
    void onlyAReadGetsThePage() {
        assertProblem(browser().post("/"), 404);
    }

    private static RequestSpecification browser() {
        return Api.unchecked().anonymous().basePath("");
    }
}
