package cacheguard.http.server;

import cacheguard.http.compression.Compressor;
import cacheguard.http.compression.Encodings;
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
import org.jboss.resteasy.reactive.server.core.ResteasyReactiveRequestContext;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;

/** Finishes what the resources return. */
@Singleton
record ResponseFilters(Refusals refusals, Compressor compressor, DateHeader date) {

    /** Comes after the filter that gives a cached answer its status and tag. */
    @ServerResponseFilter(priority = Priorities.HEADER_DECORATOR)
    void finish(
            ResteasyReactiveContainerRequestContext call,
            ContainerResponseContext response,
            HttpServerRequest request) {
        date.renew(request.response());
        JsonWriter.writeAhead((ResteasyReactiveRequestContext) call.getServerRequestContext(), response);
        if (CacheHeaders.isRead(request) && (response.getStatus() == 200 || response.getStatus() == 304)) {
            judgeRead(response, request);
        }
        if (response.getEntity() instanceof byte[] body && Encodings.negotiate(request, body)) {
            compress(body, call, response, request);
        }
        if (response.getStatus() == 304) {
            // Last, since a 304 has the Vary and the ETag of the body that it stands for.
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

    private void judgeRead(ContainerResponseContext response, HttpServerRequest request) {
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
        }
    }

    private void compress(
            byte[] body,
            ResteasyReactiveContainerRequestContext call,
            ContainerResponseContext response,
            HttpServerRequest request) {
        String tag = response.getHeaderString(HttpHeaders.ETAG);
        if (tag != null) {
            response.getHeaders().putSingle(HttpHeaders.ETAG, Encodings.weak(tag));
        }
        if (response.getStatus() != 304) {
            call.suspend();
            compressor.compress(body, request.response(), bytes -> {
                response.setEntity(bytes);
                call.resume();
            });
        }
    }
}
