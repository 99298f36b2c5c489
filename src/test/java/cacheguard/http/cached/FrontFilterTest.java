package cacheguard.http.cached;

import cacheguard.UnavailableException;
import cacheguard.cache.Client;
import cacheguard.cache.ClientLimitException;
import cacheguard.cache.Document;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.Source;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.CacheReader;
import cacheguard.http.auth.Clients;
import cacheguard.http.compression.Compressor;
import cacheguard.http.problem.Problem;
import cacheguard.http.problem.Refusals;
import cacheguard.http.server.Gate;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.ext.web.Router;
import jakarta.inject.Inject;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The filter alone, before a handler that answers 418 to whatever is passed on. */
@QuarkusTest
class FrontFilterTest {

    private static final Map<String, Copy> MEMORY = Map.of(
            "1", Copy.unstamped(new Document("{}".getBytes(StandardCharsets.UTF_8)), Source.L1),
            "2", Copy.unstamped(null, Source.FILTER));

    @Inject
    Vertx vertx;

    @Inject
    Clients clients;

    @Inject
    Refusals refusals;

    @Inject
    Compressor compressor;

    private HttpServer server;

    @BeforeEach
    void listen() {
        CacheReader reader = new CacheReader() {
            @Override
            public Copy peek(String key) {
                return MEMORY.get(key);
            }

            @Override
            public CompletableFuture<Copy> read(String key, Client client) {
                return switch (key) {
                    case "3" -> CompletableFuture.completedFuture(MEMORY.get("1"));
                    case "4" -> CompletableFuture.failedFuture(new UnavailableException("Down.", null));
                    case "5" -> CompletableFuture.failedFuture(new ClientLimitException(Duration.ofSeconds(7)));
                    default -> throw new AssertionError("The filter must not make a trip");
                };
            }
        };
        Router router = Router.router(vertx);
        router.route()
                .handler(Gate.inOrder(List.of(new FrontFilter(
                        List.of(new FrontFilter.Target(
                                "/api/things/",
                                key -> KeyFormat.ID.parse(key) != null,
                                reader,
                                new Document(new byte[1]))),
                        clients,
                        refusals,
                        compressor))));
        router.route().handler(context -> context.response().setStatusCode(418).end());
        server = vertx.createHttpServer()
                .requestHandler(router)
                .listen(0, "127.0.0.1")
                .toCompletionStage()
                .toCompletableFuture()
                .join();
    }

    @AfterEach
    void close() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource({
        "GET, /api/things/1, 200",
        "GET, /api/things/2, 404",
        "GET, /api/things/3, 200",
        "GET, /api/things/4, 503",
        "GET, /api/things/5, 429",
        "GET, /api/things/01, 418",
        "GET, /api/things/1?drafts=true, 418",
        "GET, /api/things/1/parts, 418",
        "GET, /api/others/1, 418",
        "DELETE, /api/things/1, 418"
    })
    void answersOnlyPlainReads(String method, String uri, int status) {
        request().request(method, uri).then().statusCode(status);
    }

    @Test
    void aRefusalIsAProblemThatSaysWhenToRetry() {
        request().get("/api/things/5").then().contentType(Problem.MEDIA_TYPE).header("Retry-After", "7");
    }

    @Test
    void aMissWithATokenIsLeftToAuthentication() {
        request()
                .header("Authorization", "Bearer any")
                .get("/api/things/1")
                .then()
                .statusCode(200);
        request()
                .header("Authorization", "Bearer any")
                .get("/api/things/3")
                .then()
                .statusCode(418);
    }

    private RequestSpecification request() {
        return RestAssured.given()
                .baseUri("http://127.0.0.1")
                .port(server.actualPort())
                .basePath("");
    }
}
