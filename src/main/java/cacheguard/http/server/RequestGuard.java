package cacheguard.http.server;

import cacheguard.http.input.Bodies;
import cacheguard.http.input.BodyLimits;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.problem.Refusals;
import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Refuses a malformed URL, or a body that announces itself as too large, before anything reads either. */
record RequestGuard(Refusals refusals, BodyLimits limits, long maxUpload) implements Gate {

    /** The router drops what follows a semicolon, and empty or dot segments, which would name another key. */
    private static final Pattern AMBIGUOUS_PATH = Pattern.compile(";|//|/(\\.|%2[eE]){1,2}(/|$)");

    private static final CharMatcher PRINTABLE_ASCII = CharMatcher.inRange('!', '~');

    @Override
    public boolean passes(RoutingContext context) {
        try {
            checkUrl(context.request().path(), context.request().query());
            checkLength(context.request());
            return true;
        } catch (ProblemException refusal) {
            refusals.send(refusal, context.request());
            return false;
        }
    }

    private void checkLength(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaderNames.CONTENT_LENGTH);
        if (length == null) {
            return;
        }
        String type = request.getHeader(HttpHeaderNames.CONTENT_TYPE);
        long limit = type != null && type.contains("json") ? limits.of(request) : maxUpload;
        if (Long.parseLong(length) > limit) {
            throw Bodies.tooLarge(limit);
        }
    }

    /** Refuses URLs that the router would fail on, garble, or quietly take for another. */
    private static void checkUrl(String path, @Nullable String query) {
        if (AMBIGUOUS_PATH.matcher(path).find()) {
            throw ProblemException.invalid("path", "must not have an empty, '.' or '..' segment, or an unencoded ';'");
        }
        checkEncoding("path", path);
        if (query != null) {
            checkEncoding("query", query);
        }
    }

    private static void checkEncoding(String part, String encoded) {
        if (!PRINTABLE_ASCII.matchesAllOf(encoded) || !decodesToUtf8(encoded)) {
            throw ProblemException.invalid(part, "must be percent-encoded UTF-8");
        }
        if (encoded.contains("%00")) {
            throw ProblemException.invalid(part, "must not contain a NUL character");
        }
    }

    private static boolean decodesToUtf8(String encoded) {
        try {
            // ISO 8859-1 maps bytes to characters and back unchanged.
            return encoded.indexOf('%') < 0
                    || Utf8.isWellFormed(URLDecoder.decode(encoded, StandardCharsets.ISO_8859_1)
                            .getBytes(StandardCharsets.ISO_8859_1));
        } catch (IllegalArgumentException brokenEscape) {
            return false;
        }
    }
}
