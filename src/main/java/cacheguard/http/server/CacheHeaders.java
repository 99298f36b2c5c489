package cacheguard.http.server;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.util.AsciiString;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;

/**
 * Tells HTTP caches what they may do with any response.
 *
 * <p>They may keep a public read, but must ask before each reuse: any lifetime would outlast an answered write. They
 * may not keep anything else.
 */
public record CacheHeaders(boolean variesByOrigin) implements Gate {

    private static final AsciiString PRIVATE = AsciiString.cached("private, no-store");

    public static boolean isRead(HttpServerRequest request) {
        return HttpMethod.GET.equals(request.method()) || HttpMethod.HEAD.equals(request.method());
    }

    @Override
    public boolean passes(RoutingContext context) {
        HttpServerRequest request = context.request();
        boolean shareable = isRead(request) && !request.headers().contains(HttpHeaderNames.AUTHORIZATION);
        MultiMap headers = context.response().headers();
        headers.add(HttpHeaderNames.CACHE_CONTROL, shareable ? HttpHeaderValues.NO_CACHE : PRIVATE);
        if (variesByOrigin) {
            headers.add(HttpHeaderNames.VARY, HttpHeaderNames.ORIGIN);
        }
        return true;
    }
}
