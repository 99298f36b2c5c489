package shop.catalog.http;

import static cacheguard.support.Problems.assertInvalid;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@QuarkusTest
class ProblemsApiTest {

    private static final String PROFILE = "/users/problems";

    @Test
    void routingErrorsAreProblems() {
        assertProblem(Api.anonymous().get("/nowhere"), 404);
        assertProblem(Api.admin().post("/users/a/nowhere"), 404);
        assertProblem(Api.anonymous().basePath("").get("/nowhere"), 404);
        assertProblem(Api.anonymous().accept("text/html").get("/dictionaries"), 406);
        assertProblem(Api.admin().contentType("text/plain").body("{}").put(PROFILE), 415);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            /dictionaries; GET, HEAD, OPTIONS
            /dictionaries/sizes/entries/a%2Fb; DELETE, OPTIONS, PUT
            /users/a; DELETE, GET, HEAD, OPTIONS, PATCH, PUT
            /users/a/contact; GET, HEAD, OPTIONS, PUT
            """)
    void aWrongMethodIsToldTheRightOnes(String path, String allowed) {
        assertProblem(Api.admin().urlEncodingEnabled(false).post(path), 405).header("Allow", allowed);
    }

    @Test
    void aMalformedIdNeverReachesTheCache() {
        double before = productAnswers();

        Stream.of("-1", "0", "01", "1.0", "9223372036854775808", "abc")
                .forEach(id -> assertInvalid(Api.anonymous().get("/products/" + id), "id", "positive whole number"));
        assertProblem(Api.anonymous().get("/products/" + Long.MAX_VALUE), 404);

        assertThat(productAnswers()).isEqualTo(before + 1);
    }

    private static double productAnswers() {
        return Api.endpoint().metric("catalog_cache_answers_total", "domain=products");
    }

    static Stream<Arguments> badBodies() {
        return Stream.of(
                arguments("", "body", "must not be null"),
                arguments("null", "body", "JSON object"),
                arguments("[]", "body", "JSON object"),
                arguments("{'displayName': 'a'", "body", "line 1"),
                arguments("{'displayName': 'a'} {}", "body", "well-formed"),
                arguments("{'displayName': 'a', 'displayName': 'b'}", "body", "no name twice"),
                arguments("{}", "displayName", "must not be blank"),
                arguments("{'displayName': 7}", "displayName", "must be text"),
                arguments("{'displayName': ['a']}", "displayName", "must be text"),
                arguments("{'displayName': 'a', 'colour': 'red'}", "colour", "not a known field"),
                arguments("{'displayName': 'a\\u0000'}", "displayName", "NUL"),
                arguments("{'displayName': '\\ud800'}", "displayName", "surrogate"),
                arguments("{'preferences': {'a': ['\\udc00']}}", "preferences.a[0]", "surrogate"),
                arguments("{'preferences': {'\\u0000': 1}}", "preferences", "NUL"),
                arguments("{'preferences': {'a': 1e999999999}}", "preferences.a", "out of range"),
                arguments("{'preferences': {'a': " + "9".repeat(41) + "}}", "body", "40 digits"),
                arguments("{'preferences': " + "[".repeat(16) + "]".repeat(16) + "}", "body", "16 levels"),
                arguments("{'displayName': '" + "a".repeat(300_000) + "'}", "body", "200000"));
    }

    @ParameterizedTest(name = "[{index}] {1} {2}")
    @MethodSource("badBodies")
    void aBadBodyNamesFieldAndCause(String body, String field, String cause) {
        assertInvalid(Api.admin().body(body.replace('\'', '"')).put(PROFILE), field, cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            /users/a%00 path NUL
            /users/%ED%A0%80 path UTF-8
            /users/caf%E9 path UTF-8
            /users/a;b path ;
            /users/%2E/contact path segment
            /users?ids=%FF query UTF-8
            /users?ids=%00 query NUL
            /users?ids=a,,b ids characters
            /stock ids must
            /dictionaries?limit=ten limit whole
            /dictionaries?limit=9999999999 limit range
            /dictionaries?limit=201 limit 200
            /dictionaries?limit=0 limit 200
            /dictionaries?cursor=e30 cursor earlier
            /dictionaries?cursor=* cursor earlier
            """)
    void aBadUrlNamesFieldAndCause(String url, String field, String cause) {
        assertInvalid(Api.admin().urlEncodingEnabled(false).get(url), field, cause);
    }

    @Test
    void aLargeJsonBodyIsRefusedWhetherOrNotItsLengthIsAnnounced() {
        byte[] body = ("{" + " ".repeat(8 << 20) + "}").getBytes(StandardCharsets.UTF_8);

        assertProblem(Api.admin().body(body).put(PROFILE), 413);
        assertProblem(Api.admin().body(new ByteArrayInputStream(body)).put(PROFILE), 413);
    }

    @ParameterizedTest
    @CsvSource({
        "PUT /api/v1/users/a, application/json, 1048577, 413",
        "PUT /api/v1/users/a, application/json, 1000, 401",
        "POST /api/v1/products/bulk, application/json, 8388609, 413",
        "POST /api/v1/products/bulk, application/json, 8388608, 401",
        "PUT /api/v1/stock/bulk, application/json, 1048577, 413",
        "POST /api/v1/users/bulk, application/json, 1048577, 413",
        "POST /api/v1/products/import, text/csv, 1073741825, 413",
        "POST /api/v1/products/import, text/csv, 1073741824, 401"
    })
    void theRefusalDoesNotWaitForTheBody(String call, String type, long length, int status) throws IOException {
        URI service = Api.endpoint().uri("/");
        try (Socket socket = new Socket(service.getHost(), service.getPort())) {
            socket.setSoTimeout(60_000);
            String head = "%s HTTP/1.1\r\nHost: shop.example\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n"
                    .formatted(call, type, length);
            socket.getOutputStream().write(head.getBytes(StandardCharsets.US_ASCII));

            assertThat(socket.getInputStream().readNBytes(12)).asString().isEqualTo("HTTP/1.1 " + status);
        }
    }
}
