package shop.catalog.product.transfer;

import cacheguard.http.problem.ProblemException;
import io.quarkus.vertx.http.runtime.VertxInputStream;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response.Status;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** A request body for a worker thread to read, as fast as it can use it. */
final class CsvUpload {

    private CsvUpload() {}

    /** The body as text. Bytes that do not fit the request's charset fail the read, as does a slow client. */
    static Reader open(RoutingContext context, @Nullable MediaType type, TransferConfig config) {
        Charset charset = charset(type);
        var body = new VertxInputStream(context, config.stallTimeout().toMillis());
        return new InputStreamReader(new Deadline(config.timeLimit()).guard(body), charset.newDecoder());
    }

    private static Charset charset(@Nullable MediaType type) {
        String name = type == null ? null : type.getParameters().get(MediaType.CHARSET_PARAMETER);
        try {
            return Charset.forName(name == null ? "UTF-8" : name);
        } catch (IllegalArgumentException e) {
            throw ProblemException.of(
                    Status.UNSUPPORTED_MEDIA_TYPE.getStatusCode(), "Content-Type names an unknown charset.");
        }
    }
}
