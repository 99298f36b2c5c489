package cacheguard.http.server;

import cacheguard.http.conditional.EntityTags;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Finishes what the resources return. */
class ResponseFilters {

    @ServerResponseFilter
    void notModified(ContainerResponseContext response, HttpServerRequest request) {
        String known = request.getHeader(HttpHeaderNames.IF_NONE_MATCH);
        if (known == null || response.getStatus() != 200 || !CacheHeaders.isRead(request)) {
            return;
        }
        String tag = response.getHeaderString(HttpHeaders.ETAG);
        if (tag != null && EntityTags.anyMatches(known, tag)) {
            response.setStatus(304);
            response.setEntity(null);
        }
    }

    /** A body left half read would block its sender, who then never reads the refusal. */
    @ServerResponseFilter
    void discardUnreadBody(ContainerResponseContext response, HttpServerRequest request) {
        if (response.getStatus() >= 400 && !request.isEnded()) {
            request.handler(discarded -> {}).resume();
        }
    }
}
