package cacheguard.support;

import static cacheguard.support.Http.CLIENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.CompletableFuture;

/** An API request for tests that send thousands, or expect no answer, where REST Assured is too heavy. */
public record Call(String method, String path, String body) {

    public static Call get(String path) {
        return new Call("GET", path, "");
    }

    public static Call post(String path, String json) {
        return new Call("POST", path, json);
    }

    public static Call put(String path, String json) {
        return new Call("PUT", path, json);
    }

    public static Call delete(String path) {
        return new Call("DELETE", path, "");
    }

    /** Sends it with the admin token. */
    public Reply sendTo(ServiceProcess instance) {
        return sendTo(instance, Credentials.ADMIN_TOKEN);
    }

    public Reply sendTo(ServiceProcess instance, String token) {
        return Http.send(request(instance, token));
    }

    public CompletableFuture<Reply> beginOn(ServiceProcess instance) {
        return CLIENT.sendAsync(request(instance, Credentials.ADMIN_TOKEN), BodyHandlers.ofString(UTF_8))
                .thenApply(Reply::of)
                .exceptionally(Reply::none);
    }

    private HttpRequest request(ServiceProcess instance, String token) {
        return HttpRequest.newBuilder(instance.api().uri(path))
                .method(method, body.isEmpty() ? BodyPublishers.noBody() : BodyPublishers.ofString(body))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", "application/json")
                .timeout(Http.TIMEOUT)
                .build();
    }
}
