package shop.catalog.http.fuzz;

import static cacheguard.support.Eventually.eventually;

import cacheguard.support.Contract;
import cacheguard.support.Http;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.JsonNode;
import java.net.http.HttpResponse;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Sends generated requests to every call in the served OpenAPI document, so a new endpoint is covered as it is added.
 * The instance is this test's own, because some of the requests do succeed, and change policies or delete things.
 *
 * <p>{@code -Dfuzz.seed} and {@code -Dfuzz.requests} (for each call) widen the search.
 */
class BadInputIT {

    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final int REQUESTS = Integer.getInteger("fuzz.requests", 60);

    private static PostgresServer postgres;
    private static RedisServer redis;
    private static ServiceProcess service;
    private static JsonNode document;

    @BeforeAll
    static void start() {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        service = new ServiceProcess(postgres.createDatabase(), redis.uri())
                .with("catalog.http.exempt-addresses", "127.0.0.1")
                .start();
        document = Contract.servedBy(service.api()).document();
    }

    @AfterAll
    static void stop() {
        service.close();
        redis.close();
        postgres.close();
    }

    /** The operators' calls come last, since they can change how the others are served. */
    static Stream<Call> calls() {
        return Call.allOf(document).stream()
                .sorted(Comparator.comparing(call -> call.path().startsWith("/admin")));
    }

    @ParameterizedTest
    @MethodSource("calls")
    void everyRefusalIsAProblemAndNoneIsOurFault(Call call) {
        Requests requests = new Requests(
                service.api(), document, call, SEED + call.toString().hashCode());
        Set<Integer> statuses = new HashSet<>();
        SoftAssertions softly = new SoftAssertions();
        for (int i = 0; i <= REQUESTS; i++) {
            Requests.Generated generated = requests.next(i == REQUESTS);
            HttpResponse<String> response = send(generated);
            String sent = "%.300s %.200s %.500s gave %.300s"
                    .formatted(
                            generated.request(),
                            generated.request().headers().map(),
                            generated.body(),
                            response.body());
            statuses.add(response.statusCode());
            softly.assertThat(response.statusCode()).as("%s", sent).isLessThan(500);
            softly.assertThat(response.headers().allValues("Cache-Control"))
                    .as("%s", sent)
                    .hasSize(1);
            if (response.statusCode() >= 400) {
                softly.assertThat(response.headers().allValues("Content-Type"))
                        .as("%s", sent)
                        .singleElement()
                        .asString()
                        .startsWith("application/problem+json");
            }
        }
        softly.assertThat(statuses)
                .as("some request to %s gets as far as the service", call)
                .anyMatch(status -> status < 300 || status == 409);
        softly.assertAll();
    }

    /** A busy machine may cause a 503 once. Input that causes one does so every time. */
    private static HttpResponse<String> send(Requests.Generated generated) {
        Callable<HttpResponse<String>> attempt =
                () -> Http.CLIENT.send(generated.request(), HttpResponse.BodyHandlers.ofString());
        HttpResponse<String> response = Unchecked.get(attempt);
        return response.statusCode() != 503
                ? response
                : eventually("an answer other than 503 to " + generated)
                        .until(attempt, again -> again.statusCode() != 503);
    }
}
