package cacheguard.http.cached;

import cacheguard.async.Futures;
import cacheguard.cache.Document;
import cacheguard.cache.runtime.CacheRegistry;
import cacheguard.cache.runtime.TypedCache;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.CacheReader;
import cacheguard.http.auth.Clients;
import cacheguard.http.compression.Compressor;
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
import java.util.function.Predicate;

/**
 * Answers {@link FrontFiltered} reads before authentication and Jakarta REST, which would cost more than the answer itself.
 * Whatever is not such a read, plainly spelt, passes on to its resource.
 */
public final class FrontFilter implements Gate {

    /** Characters that mean themselves in a path, so that a key needs no decoding or normalising. */
    private static final CharMatcher PLAIN = CharMatcher.inRange('0', '9')
            .or(CharMatcher.inRange('a', 'z'))
            .or(CharMatcher.inRange('A', 'Z'))
            .or(CharMatcher.anyOf("-_"))
            .precomputed();

    /** The children of one path, and the cache whose keys they are. */
    record Target(String prefix, Predicate<String> isKey, CacheReader reader, Document notFound) {}

    private final List<Target> targets;
    private final Clients clients;
    private final Refusals refusals;
    private final Compressor compressor;

    FrontFilter(List<Target> targets, Clients clients, Refusals refusals, Compressor compressor) {
        this.targets = targets;
        this.clients = clients;
        this.refusals = refusals;
        this.compressor = compressor;
    }

    /** A route that one of the guarded paths touches is left to Quarkus, whose permissions would be skipped here. */
    public static FrontFilter of(
            FrontRoutes routes,
            List<String> guardedPaths,
            CacheRegistry caches,
            Clients clients,
            Refusals refusals,
            Compressor compressor) {

        List<Target> targets = routes.routes().stream()
                .filter(route -> guardedPaths.stream().noneMatch(route::isTouchedBy))
                .map(route -> {
                    TypedCache<?, ?> cache = caches.loadedBy(route.loader());
                    Predicate<String> isKey = key -> cache.keys().parse(key) != null && route.takes(key);
                    return new Target(route.prefix(), isKey, cache, refusals.body(CachedReply.notFound(cache.noun())));
                })
                .toList();
        return new FrontFilter(targets, clients, refusals, compressor);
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
                if (PLAIN.matchesAllOf(key)) {
                    return target.isKey().test(key) && answer(request, target, key);
                }
            }
        }
        return false;
    }

    private boolean answer(HttpServerRequest request, Target target, String key) {
        Copy known = target.reader().peek(key);
        if (known != null) {
            send(known, target, request);
            return true;
        }
        // A miss counts against its client, whom only authentication can name if there is a token.
        if (request.headers().contains(HttpHeaderNames.AUTHORIZATION)) {
            return false;
        }
        Futures.resumeHere(
                target.reader().read(key, clients.identify(Optional.empty(), request)),
                copy -> send(copy, target, request),
                failure -> refusals.send(ProblemException.causedBy(failure), request));
        return true;
    }

    static boolean acceptsJson(HttpServerRequest request) {
        String accept = request.getHeader(HttpHeaderNames.ACCEPT);
        return accept == null || accept.contains(MediaType.WILDCARD) || accept.contains(MediaType.APPLICATION_JSON);
    }

    private void send(Copy copy, Target target, HttpServerRequest request) {
        CachedReply.of(copy.document(), copy.source(), target.notFound(), request)
                .send(request, compressor);
    }
}
