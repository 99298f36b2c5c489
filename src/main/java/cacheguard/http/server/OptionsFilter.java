package cacheguard.http.server;

import cacheguard.http.problem.AllowedMethods;
import cacheguard.http.problem.Refusals;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;

/** Answers {@code OPTIONS} for anybody. Quarkus REST would list the methods of one resource class, or none. */
record OptionsFilter(AllowedMethods methods, Refusals refusals) implements Gate {

    @Override
    public boolean passes(RoutingContext context) {
        HttpServerRequest request = context.request();
        if (!HttpMethod.OPTIONS.equals(request.method()) || !request.path().startsWith(ApiRoot.PATH + "/")) {
            return true;
        }
        Set<String> allowed = methods.at(request.path());
        if (allowed.isEmpty()) {
            refusals.send(AllowedMethods.nothingHere(), request);
        } else {
            request.resume()
                    .response()
                    .setStatusCode(204)
                    .putHeader(HttpHeaderNames.ALLOW, String.join(", ", allowed))
                    .end();
        }
        return false;
    }
}
