package cacheguard.http.cached;

import cacheguard.async.Futures;
import cacheguard.cache.Answer;
import cacheguard.cache.CacheReader;
import cacheguard.cache.Document;
import cacheguard.http.auth.Clients;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.problem.Refusals;
import cacheguard.http.server.Gate;
import com.google.common.base.CharMatcher;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Optional;

/**
 * Answers public reads by key before authentication and Jakarta REST, which would cost more than the answer itself.
 * Whatever is not such a read, plainly spelt, passes on to its resource.
 */
public final class FrontFilter implements Gate {

    /** Characters that mean themselves in a path, so that a key needs no decoding or normalising. */
    private static final CharMatcher PLAIN = CharMatcher.inRange('0', '9')
            .or(CharMatcher.inRange('a', 'z'))
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.anyOf("-_"))
            .precomputed();

    private final List<Target> targets;
    private final Clients clients;
    private final Refusals refusals;

    public FrontFilter(
            String root, List<CachedRoute> routes, CachedResponses responses, Clients clients, Refusals refusals) {
        this.targets = routes.stream()
                .map(route -> new Target(root + route.path() + "/", route, responses.notFound(route)))
                .toList();
        this.clients = clients;
        this.refusals = refusals;
    }

    @Override
    public boolean passes(RoutingContext context) {
        return !answer(context.request());
    }

    private boolean answer(HttpServerRequest request) {
        if (!HttpMethod.GET.equals(request.method()) || !acceptsJson(request)) {
            return false;
        }
        String uri = request.uri();
        for (Target target : targets) {
            if (uri.startsWith(target.prefix())) {
                String key = uri.substring(target.prefix().length());
                return PLAIN.matchesAllOf(key) && target.route().keys().accepts(key) && answer(request, target, key);
            }
        }
        return false;
    }

    private boolean answer(HttpServerRequest request, Target target, String key) {
        CacheReader reader = target.route().reader();
        Answer known = reader.peek(key);
        if (known != null) {
            target.send(known, request);
            return true;
        }
        // A miss counts against its client, whom only authentication can name if there is a token.
        if (request.headers().contains(HttpHeaderNames.AUTHORIZATION)) {
            return false;
        }
        Futures.resumeHere(
                reader.get(key, clients.identify(Optional.empty(), request)),
                answer -> target.send(answer, request),
                failure -> refusals.send(ProblemException.causedBy(failure), request));
        return true;
    }

    private static boolean acceptsJson(HttpServerRequest request) {
        String accept = request.getHeader(HttpHeaderNames.ACCEPT);
        return accept == null || accept.contains(MediaType.WILDCARD) || accept.contains(MediaType.APPLICATION_JSON);
    }

    private record Target(String prefix, CachedRoute route, Document notFound) {

        void send(Answer answer, HttpServerRequest request) {
            CachedReply.of(answer, notFound, request).send(request.response());
        }
    }
}
