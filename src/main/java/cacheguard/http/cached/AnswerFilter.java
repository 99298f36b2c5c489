package cacheguard.http.cached;

import cacheguard.cache.Answer;
import cacheguard.cache.Document;
import cacheguard.http.problem.Refusals;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.container.ContainerResponseContext;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.resteasy.reactive.server.ServerResponseFilter;

/** Turns the {@link Answer} that a resource returns into its response. */
class AnswerFilter {

    /** The same bytes for every key, so that a flood of absent keys serialises nothing. */
    private final Map<String, Document> notFoundByNoun = new ConcurrentHashMap<>();

    private final Refusals refusals;

    AnswerFilter(Refusals refusals) {
        this.refusals = refusals;
    }

    @ServerResponseFilter
    void respond(ContainerResponseContext response, HttpServerRequest request) {
        if (response.getEntity() instanceof Answer<?> answer) {
            Document notFound = notFoundByNoun.computeIfAbsent(
                    answer.type().noun(), noun -> refusals.body(CachedReply.notFound(noun)));
            CachedReply.of(answer.document(), answer.source(), notFound, request)
                    .replace(response);
        } else if (response.getEntity() instanceof QueryAnswer answer) {
            CachedReply.of(answer, request).replace(response);
        }
    }
}
