package drill;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The demo's API, on loopback and nowhere else. Whatever goes wrong is an {@link IllegalStateException} for the user. */
final class Demo {

    record Visit(boolean served, long millis) {}

    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final Semaphore outstanding = new Semaphore(200);
    private final String origin;
    private final String token;

    Demo(int port, String token) {
        this.origin = "http://127.0.0.1:" + port;
        this.token = token;
    }

    String origin() {
        return origin;
    }

    /** An anonymous read, which waits for no other. One that finds 200 unanswered has failed. */
    CompletableFuture<Visit> visit(String path) {
        if (!outstanding.tryAcquire()) {
            return CompletableFuture.completedFuture(new Visit(false, 0));
        }
        long start = System.nanoTime();
        return http.sendAsync(request(path).build(), HttpResponse.BodyHandlers.discarding())
                .handle((reply, failure) -> {
                    outstanding.release();
                    long millis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
                    return new Visit(failure == null && reply.statusCode() == 200, millis);
                });
    }

    JsonNode get(String path) {
        return call("GET", path, "");
    }

    /** As the operator. */
    JsonNode call(String method, String path, String body) {
        HttpRequest request = request(path)
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .build();
        try {
            HttpResponse<String> reply = http.sendAsync(request, HttpResponse.BodyHandlers.ofString())
                    .join();
            if (reply.statusCode() >= 300) {
                throw new IllegalStateException(
                        "%s %s got %d: %s".formatted(method, path, reply.statusCode(), reply.body()));
            }
            return parse(reply.body().isEmpty() ? "{}" : reply.body());
        } catch (CompletionException silence) {
            throw new IllegalStateException(
                    "nothing answers at " + origin + ". Start scripts/run, with the same QUARKUS_HTTP_PORT.");
        }
    }

    static ObjectNode parse(String json) {
        try {
            return JSON.readValue(json, ObjectNode.class);
        } catch (IOException unreadable) {
            throw new IllegalStateException("what answers on this port is not the demo.");
        }
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(origin + "/api/v1" + path)).timeout(Duration.ofSeconds(15));
    }
}
