package cacheguard.http.json;

import jakarta.ws.rs.ext.Provider;
import jakarta.ws.rs.ext.ReaderInterceptor;
import jakarta.ws.rs.ext.ReaderInterceptorContext;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads every request body, once it has arrived whole, as strict JSON. A method that takes bytes parses them itself.
 * One that takes an {@link InputStream} streams, up to {@code quarkus.http.limits.max-body-size}.
 */
@Provider
record JsonBodies(StrictJson json) implements ReaderInterceptor {

    @Override
    public @Nullable Object aroundReadFrom(ReaderInterceptorContext context) throws IOException {
        if (context.getType() == InputStream.class) {
            return context.proceed();
        }
        byte[] body = context.getInputStream().readAllBytes();
        if (context.getType() == byte[].class) {
            return body;
        }
        return body.length == 0 ? null : json.bind(json.parse(body), context.getGenericType());
    }
}
