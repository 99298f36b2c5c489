package cacheguard.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;

/**
 * The client for tests that send thousands of requests.
 *
 * <p>On JDK 17 it can lose the answer on a connection that it has just reused (JDK-8338569). That shows when it hands
 * work to a pool, so it has none, and the build lets it send such a request once more, whatever the method.
 */
public final class Http {

    public static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .executor(Runnable::run)
            .build();

    static final Duration TIMEOUT = Duration.ofMinutes(1);

    private Http() {}

    static Reply send(HttpRequest request) {
        return Unchecked.get(() -> {
            try {
                return Reply.of(CLIENT.send(request, BodyHandlers.ofString(UTF_8)));
            } catch (IOException e) {
                return Reply.none(e);
            }
        });
    }
}
