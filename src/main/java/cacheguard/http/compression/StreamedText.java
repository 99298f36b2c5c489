package cacheguard.http.compression;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import org.jspecify.annotations.Nullable;

/** A body of unknown length that is sent in parts, and compressed on the sender's thread if the client asks for that. */
public final class StreamedText {

    private final HttpServerResponse response;
    private final @Nullable Gzip gzip;

    /** Sets the headers, after which the response is no longer fit for a problem. */
    public StreamedText(HttpServerRequest request) {
        this.response = request.response().setChunked(true);
        this.gzip = Encodings.negotiate(request) ? new Gzip() : null;
        if (gzip != null) {
            Encodings.markGzip(response);
        }
    }

    /** Completes once the part has left. */
    public Future<Void> write(String part) {
        return response.write(encode(part, false));
    }

    public void end(String lastPart) {
        response.end(encode(lastPart, true));
    }

    private Buffer encode(String part, boolean last) {
        byte[] bytes = part.getBytes(UTF_8);
        return Buffer.buffer(gzip == null ? bytes : gzip.add(bytes, last));
    }
}
