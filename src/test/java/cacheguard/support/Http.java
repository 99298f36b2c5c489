package cacheguard.support;

import java.net.http.HttpClient;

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

    private Http() {}
}
