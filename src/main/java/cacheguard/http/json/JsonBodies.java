package cacheguard.http.json;

import cacheguard.http.problem.FieldError;
import cacheguard.http.problem.ProblemException;
import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads every request body as strict JSON of limited size. The exception is a method that takes an {@link InputStream}:
 * it streams, up to {@code quarkus.http.limits.max-body-size}.
 */
@Provider
public class JsonBodies implements ReaderInterceptor {

    public static final int MAX_BYTES = 1 << 20;

    private final StrictJson json;

    JsonBodies(StrictJson json) {
        this.json = json;
    }

    public static ProblemException tooLarge(long limit) {
        return ProblemException.of(413, "The body must be at most " + limit + " bytes.");
    }

    @Override
    public @Nullable Object aroundReadFrom(ReaderInterceptorContext context) throws IOException {
        if (context.getType() == InputStream.class) {
            return context.proceed();
        }
        byte[] body = read(context.getInputStream());
        if (body.length > MAX_BYTES) {
            throw tooLarge(MAX_BYTES);
        }
        return body.length == 0 ? null : json.bind(json.parse(body), context.getGenericType());
    }

    private static byte[] read(InputStream body) {
        try {
            return body.readNBytes(MAX_BYTES + 1);
        } catch (IOException cutOff) {
            throw ProblemException.invalid(FieldError.BODY, "did not arrive in full");
        }
    }
}
