package cacheguard.http.auth;

import cacheguard.database.Requester;
import io.quarkus.arc.Arc;
import io.quarkus.vertx.http.runtime.CurrentVertxRequest;
import io.quarkus.vertx.http.runtime.security.QuarkusHttpUser;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.Set;

/** Tells the lanes who sent the current request, so that no resource has to. */
@Singleton
record HttpRequesters(CurrentVertxRequest requests, Clients clients) implements Requester.Source {

    /** These change the one thing that their path names. */
    private static final Set<HttpMethod> LOCKING = Set.of(HttpMethod.PUT, HttpMethod.PATCH, HttpMethod.DELETE);

    @Override
    public Requester current() {
        RoutingContext context = Arc.container().requestContext().isActive() ? requests.getCurrent() : null;
        if (context == null) {
            return Requester.SERVICE;
        }
        Optional<String> subject = context.user() instanceof QuarkusHttpUser user
                ? Caller.subjectOf(user.getSecurityIdentity())
                : Optional.empty();
        return new Requester(
                clients.identify(subject, context.request()).id(),
                LOCKING.contains(context.request().method()) ? context.normalizedPath() : null);
    }
}
