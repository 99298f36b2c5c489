package shop.catalog.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.Credentials;
import cacheguard.support.Http;
import cacheguard.support.Sql;
import cacheguard.support.Unchecked;
import io.quarkus.test.junit.QuarkusTest;
import java.io.ByteArrayInputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.product.Products;

/** REST Assured asks for gzip and undoes it unseen, so these use a client that does neither. */
@QuarkusTest
class CompressionApiTest {

    private static final String[] GZIP = {"Accept-Encoding", "br, gzip"};

    /** One size is compressed in place and one on the worker. A list is hot, and served ahead of its resource, the third time. */
    @ParameterizedTest
    @ValueSource(ints = {3_000, 40_000})
    void aLargeReadIsTheSameOnceDecodedAndEitherTagNamesIt(int size) {
        String tag = Products.unique();
        long id = Products.create("description", "ü".repeat(size / 2), "tags", List.of(tag));
        for (String path : List.of(
                "/products/" + id, "/products/" + id + "?drafts=true", "/products?ids=" + id, "/products?tag=" + tag)) {
            for (int time = 0; time < 2; time++) {
                HttpResponse<byte[]> compressed = send(request(path).headers(GZIP));
                HttpResponse<byte[]> plain = send(request(path));
                String strong = header(plain, "ETag");

                assertEquivalent(compressed, plain);
                assertThat(header(compressed, "ETag")).as(path).isEqualTo("W/" + strong);
                assertUnchanged(send(request(path).headers(GZIP).header("If-None-Match", strong)), compressed);
                assertUnchanged(send(request(path).header("If-None-Match", "W/" + strong)), plain);
            }
        }
    }

    @Test
    void theTagOfACompressedReadGuardsAWrite() {
        String path = "/products/" + Products.create("description", "x".repeat(3000));
        HttpRequest.Builder write = request(path)
                .headers(GZIP)
                .header("If-Match", header(send(request(path).headers(GZIP)), "ETag"))
                .header("Content-Type", "application/json")
                .method("PATCH", HttpRequest.BodyPublishers.ofString("{\"price\": 12}"));

        assertThat(decoded(send(write))).contains("\"price\":12");
        assertThat(send(write).statusCode()).isEqualTo(412);
    }

    @Test
    void aSmallAnswerIsLeftAlone() {
        HttpResponse<byte[]> answer =
                send(request("/products/" + Products.create()).headers(GZIP));

        assertThat(header(answer, "Content-Encoding")).isEmpty();
        assertThat(header(answer, "Vary")).doesNotContain("accept-encoding");
        assertThat(header(answer, "ETag")).startsWith("\"");
    }

    @Test
    void aListFromTheDatabaseIsCompressedOverHttp2Too() {
        long id = Products.create();
        Products.stock(id, 1, true);
        Sql.shared().execute(("update stock set on_hand = on_hand + 1 where product_id = " + id + ";").repeat(40));
        HttpRequest.Builder ledger = request("/stock/" + id + "/movements");
        HttpClient http2 = HttpClient.newHttpClient();

        HttpResponse<byte[]> plain = Unchecked.get(() -> http2.send(ledger.build(), BodyHandlers.ofByteArray()));
        HttpResponse<byte[]> compressed =
                Unchecked.get(() -> http2.send(ledger.headers(GZIP).build(), BodyHandlers.ofByteArray()));

        assertThat(compressed.version()).isEqualTo(HttpClient.Version.HTTP_2);
        assertEquivalent(compressed, plain);
    }

    @Test
    void theExportIsOneStreamOverAllItsChunks() {
        String end = Products.unique();
        for (int i = 0; i < 3; i++) {
            Products.create("description", "ü".repeat(30_000) + end + i);
        }
        HttpResponse<byte[]> export = send(request("/products/export").headers(GZIP));

        assertThat(header(export, "Vary")).endsWith("accept-encoding");
        assertThat(header(export, "Content-Type")).startsWith("text/csv");
        assertThat(List.of(0, 1, 2)).allMatch(i -> decoded(export).contains("ü".repeat(30_000) + end + i));
    }

    private static void assertEquivalent(HttpResponse<byte[]> compressed, HttpResponse<byte[]> plain) {
        assertThat(decoded(compressed)).isEqualTo(new String(plain.body(), UTF_8));
        assertThat(compressed.body().length).isLessThan(plain.body().length / 2);
        assertThat(header(plain, "Content-Encoding")).isEmpty();
        assertThat(List.of(compressed, plain)).allSatisfy(answer -> {
            assertThat(answer.headers().allValues("Vary"))
                    .singleElement()
                    .asString()
                    .endsWith("accept-encoding");
            assertThat(header(answer, "Content-Type")).startsWith("application/json");
        });
    }

    private static void assertUnchanged(HttpResponse<byte[]> answer, HttpResponse<byte[]> full) {
        assertThat(answer.statusCode()).isEqualTo(304);
        assertThat(header(answer, "ETag")).isEqualTo(header(full, "ETag"));
        assertThat(header(answer, "Vary")).isEqualTo(header(full, "Vary"));
        assertThat(header(answer, "Content-Encoding")).isEmpty();
    }

    private static String decoded(HttpResponse<byte[]> answer) {
        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(header(answer, "Content-Encoding")).as("%s", answer.uri()).isEqualTo("gzip");
        return Unchecked.get(
                () -> new String(new GZIPInputStream(new ByteArrayInputStream(answer.body())).readAllBytes(), UTF_8));
    }

    private static String header(HttpResponse<?> answer, String name) {
        return String.join(", ", answer.headers().allValues(name));
    }

    private static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(Api.endpoint().uri(path))
                .header("Authorization", "Bearer " + Credentials.ADMIN_TOKEN);
    }

    private static HttpResponse<byte[]> send(HttpRequest.Builder request) {
        return Unchecked.get(() -> Http.CLIENT.send(request.build(), BodyHandlers.ofByteArray()));
    }
}
