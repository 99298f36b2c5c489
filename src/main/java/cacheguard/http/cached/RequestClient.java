package cacheguard.http.cached;

import cacheguard.cache.Client;
import cacheguard.cache.runtime.ClientSource;
import cacheguard.http.auth.Caller;
import cacheguard.http.auth.Clients;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.smallrye.mutiny.Uni;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Names the sender of the current request by its token if it has a valid one, and otherwise by its address. */
@Singleton
record RequestClient(Clients clients, Caller caller, RoutingContext context) implements ClientSource {

    @Override
    public Uni<Client> current() {
        HttpServerRequest request = context.request();
        Uni<Optional<String>> subject = request.headers().contains(HttpHeaderNames.AUTHORIZATION)
                ? caller.subjectIfAny()
                : Uni.createFrom().item(Optional.empty());
        return subject.map(name -> clients.identify(name, request));
    }
}
