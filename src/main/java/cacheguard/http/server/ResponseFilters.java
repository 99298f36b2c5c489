package cacheguard.http.server;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.problem.Problem;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.problem.Refusals;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.Priorities;
import jakarta.ws.rs.container.ContainerResponseContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import java.lang.annotation.Annotation;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Finishes what the resources return. */
@Singleton
record ResponseFilters(Refusals refusals) {

    /** Comes after the filter that gives a cached answer its status and tag. */
    @ServerResponseFilter(priority = Priorities.HEADER_DECORATOR)
    void judgeRead(ContainerResponseContext response, HttpServerRequest request) {
        if (!CacheHeaders.isRead(request) || (response.getStatus() != 200 && response.getStatus() != 304)) {
            return;
        }
        String tag = response.getHeaderString(HttpHeaders.ETAG);
        try {
            Conditions.requireMatch(request, tag);
        } catch (ProblemException refusal) {
            // Thrown from here, it would be written as if it were of the method's own type.
            response.setStatus(refusal.status());
            response.setEntity(refusals.body(refusal).json(), new Annotation[0], MediaType.valueOf(Problem.MEDIA_TYPE));
            return;
        }
        if (Conditions.notModified(request, tag)) {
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
