package cacheguard.http.page;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.server.CacheHeaders;
import cacheguard.http.server.HttpConfig;
import io.quarkus.vertx.http.runtime.RouteConstants;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Serves the page at {@code /}. Quarkus would serve {@code META-INF/resources} by itself, but looks there before each
 * API call and cannot be turned off at run time. This route comes after the API's, so no API call meets it.
 */
@Singleton
class PageRoute {

    /** Only the page's own files and the API, and no text that becomes HTML or script. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'; trusted-types 'none'";

    private static final int AFTER_THE_API = RouteConstants.ROUTE_ORDER_AFTER_DEFAULT + 1000;

    private final Map<String, PageFile> files = new ConcurrentHashMap<>();

    void register(@Observes Router router, HttpConfig config) {
        if (config.page()) {
            router.route().order(AFTER_THE_API).handler(this::serve);
        }
    }

    private void serve(RoutingContext context) {
        String path = context.request().path();
        PageFile file = files.computeIfAbsent(path.equals("/") ? PageFile.INDEX : path, PageFile::read);
        if (file == null || !CacheHeaders.isRead(context.request())) {
            context.next();
            return;
        }
        HttpServerResponse response = context.response()
                .putHeader(HttpHeaders.ETAG, file.tag())
                .putHeader("Content-Security-Policy", POLICY)
                .putHeader("X-Content-Type-Options", "nosniff");
        if (Conditions.notModified(context.request(), file.tag())) {
            response.setStatusCode(304).end();
        } else {
            response.putHeader(HttpHeaders.CONTENT_TYPE, file.mediaType()).end(file.content());
        }
    }
}
