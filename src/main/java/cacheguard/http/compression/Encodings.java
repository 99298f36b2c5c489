package cacheguard.http.compression;

import com.google.common.base.Splitter;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Decides which answers are compressed, and says so in their headers (RFC 9110, sections 8.8.3 and 12.5). */
public final class Encodings {

    /** A smaller body takes a packet or two as it is. */
    static final int LEAST_BYTES = 2048;

    private static final Splitter COMMAS = Splitter.on(',').trimResults();
    private static final Pattern REFUSAL = Pattern.compile("\\s*+q=0(\\.0*+)?");

    private Encodings() {}

    /** Whether to compress this body. For a small one, it looks at no header and adds none. */
    public static boolean negotiate(HttpServerRequest request, byte[] body) {
        return body.length >= LEAST_BYTES && negotiate(request);
    }

    /** A strong tag names exact bytes, so those of a compressed answer get the weak form of the plain one's. */
    public static String weak(String tag) {
        return tag.startsWith("W/") ? tag : "W/" + tag;
    }

    /** Tells caches that the answer depends on this, in one line, since some read only the last. */
    static boolean negotiate(HttpServerRequest request) {
        MultiMap headers = request.response().headers();
        String others = headers.get(HttpHeaderNames.VARY);
        headers.set(HttpHeaderNames.VARY, others == null ? "accept-encoding" : others + ", accept-encoding");
        return request.headers().contains(HttpHeaderNames.ACCEPT_ENCODING)
                && allowsGzip(request.headers().getAll(HttpHeaderNames.ACCEPT_ENCODING));
    }

    static void markGzip(HttpServerResponse response) {
        response.headers().set(HttpHeaderNames.CONTENT_ENCODING, HttpHeaderValues.GZIP);
    }

    static boolean allowsGzip(List<String> lines) {
        boolean anything = false;
        for (String offer : COMMAS.split(String.join(",", lines).toLowerCase(Locale.ROOT))) {
            String[] parts = offer.split(";", 2);
            String coding = parts[0].strip();
            boolean allowed = parts.length == 1 || !REFUSAL.matcher(parts[1]).matches();
            if (coding.equals("gzip")) {
                return allowed;
            }
            anything |= allowed && coding.equals("*");
        }
        return anything;
    }
}
