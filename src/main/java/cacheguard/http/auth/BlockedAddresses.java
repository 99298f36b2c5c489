package cacheguard.http.auth;

import cacheguard.cache.Document;
import cacheguard.cache.penetration.Blocks;
import cacheguard.cache.penetration.ClientLimit;
import cacheguard.http.page.PageFile;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.problem.Refusals;
import cacheguard.http.server.ApiRoot;
import cacheguard.http.server.CacheHeaders;
import cacheguard.http.server.Gate;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Duration;

/**
 * Refuses every read from a blocked address, with a token or without. Operators' calls and their page pass, to lift
 * the block.
 */
@Singleton
public class BlockedAddresses implements Gate {

    private static final String BLOCKED = "An operator has blocked this address.";
    private static final String ADMIN = ApiRoot.PATH + "/admin/";

    private final Blocks blocks;
    private final Clients clients;
    private final Refusals refusals;
    private final Document body;

    BlockedAddresses(ClientLimit limit, Clients clients, Refusals refusals) {
        this.blocks = limit.blocks();
        this.clients = clients;
        this.refusals = refusals;
        this.body = refusals.body(ProblemException.of(429, BLOCKED));
    }

    @Override
    public boolean passes(RoutingContext context) {
        HttpServerRequest request = context.request();
        Duration left =
                blocks.anyAddress() && CacheHeaders.isRead(request) ? blocks.blockedFor(clients.sender(request)) : null;
        // The path as it is routed, since /admin/../products is no operator's call.
        if (left == null || context.normalizedPath().startsWith(ADMIN) || PageFile.mayBeAt(request.path())) {
            return true;
        }
        context.response().putHeader(HttpHeaderNames.CACHE_CONTROL, HttpHeaderValues.NO_STORE);
        refusals.send(ProblemException.retryLater(429, BLOCKED, left), body, request);
        return false;
    }
}
