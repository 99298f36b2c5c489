package cacheguard.http.auth;

import cacheguard.cache.Document;
import cacheguard.cache.penetration.Blocks;
import cacheguard.cache.penetration.ClientLimit;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.problem.Refusals;
import cacheguard.http.server.CacheHeaders;
import cacheguard.http.server.Gate;
import cacheguard.http.server.RequestMetrics;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Refuses every read from a blocked address, ahead of the front filter. Operators' calls pass, to lift the block. */
@Singleton
public class BlockedAddresses implements Gate {

    private static final String BLOCKED = "An operator has blocked this address.";

    private final Blocks blocks;
    private final RequestMetrics requests;
    private final Refusals refusals;
    private final Document body;

    BlockedAddresses(ClientLimit clients, RequestMetrics requests, Refusals refusals) {
        this.blocks = clients.blocks();
        this.requests = requests;
        this.refusals = refusals;
        this.body = refusals.body(ProblemException.of(429, BLOCKED));
    }

    @Override
    public boolean passes(RoutingContext context) {
        HttpServerRequest request = context.request();
        Duration left = blocks.any() && CacheHeaders.isRead(request) && !requests.isAdminCall(request)
                ? blocks.blockedFor(requests.address(request))
                : null;
        if (left != null) {
            context.response().putHeader(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE);
            refusals.send(ProblemException.retryLater(429, BLOCKED, left), body, request);
        }
        return left == null;
    }
}
