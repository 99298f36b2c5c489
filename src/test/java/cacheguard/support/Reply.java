package cacheguard.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.http.HttpResponse;

/** The answer to a {@link Call}. The status is 0 if none came. */
public record Reply(int status, String cacheStatus, String body) {

    private static final ObjectMapper JSON = new ObjectMapper();

    static Reply of(HttpResponse<String> response) {
        return new Reply(
                response.statusCode(),
                response.headers().firstValue("Cache-Status").orElse(""),
                response.body());
    }

    static Reply none(Throwable cause) {
        return new Reply(0, "", cause.toString());
    }

    public boolean succeeded() {
        return status / 100 == 2;
    }

    public boolean stale() {
        return cacheStatus.endsWith("detail=stale");
    }

    public boolean catchingUp() {
        return cacheStatus.endsWith("detail=catching-up");
    }

    public JsonNode json() {
        return Unchecked.get(() -> JSON.readTree(body));
    }
}
