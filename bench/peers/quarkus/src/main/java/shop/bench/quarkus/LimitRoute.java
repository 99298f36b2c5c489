package shop.bench.quarkus;

import io.quarkus.runtime.StartupEvent;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.json.Json;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.IntStream;

/** The limit: a Vert.x route that sends each hot product's ready bytes, or always the same, with the service's headers. */
@Singleton
public class LimitRoute {

    private static final String PATH = "/api/v1/ready/";
    private static final CharSequence DATE = HttpHeaders.createOptimized("Mon, 04 Jan 2027 12:00:00 GMT");
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");
    private static final CharSequence TAG = HttpHeaders.createOptimized("\"0123456789abcdef\"");
    private static final CharSequence NO_CACHE = HttpHeaders.createOptimized("no-cache");
    private static final CharSequence CACHE_STATUS = HttpHeaders.createOptimized("cache-status");
    private static final CharSequence HIT = HttpHeaders.createOptimized("catalog; hit; detail=l1");

    void register(@Observes StartupEvent start, Router router, Rows rows) {
        if (System.getProperty("limit") == null) {
            return;
        }
        // The hot products are the first that are published, and fewer than one in 40 is not.
        int hot = Integer.parseInt(System.getenv("HOT_PRODUCTS"));
        List<Buffer> bodies = IntStream.rangeClosed(0, hot + hot / 40)
                .mapToObj(id -> Json.encodeToBuffer(rows.product(id).orElse(null)))
                .toList();
        if (System.getProperty("limit").equals("limit-constant")) {
            Buffer first = bodies.get(1);
            router.get(PATH + "*").handler(context -> send(context, first));
        } else {
            router.get(PATH + "*").handler(context -> {
                String uri = context.request().uri();
                send(context, bodies.get(Integer.parseInt(uri, PATH.length(), uri.length(), 10)));
            });
        }
    }

    private static void send(RoutingContext context, Buffer body) {
        context.response()
                .putHeader(HttpHeaders.DATE, DATE)
                .putHeader(HttpHeaders.CONTENT_TYPE, JSON)
                .putHeader(HttpHeaders.ETAG, TAG)
                .putHeader(HttpHeaders.CACHE_CONTROL, NO_CACHE)
                .putHeader(CACHE_STATUS, HIT)
                .end(body);
    }
}
