package cacheguard.http.server;

import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;
import java.util.List;

/** A step that requests take before authentication. */
public interface Gate {

    /** Returns false if the request ends here, with an answer now or later. */
    boolean passes(RoutingContext context);

    /** One Vert.x handler for them all, since each turn through the router is a noticeable part of a hit. */
    static Handler<RoutingContext> inOrder(List<Gate> gates) {
        return context -> {
            for (Gate gate : gates) {
                if (!gate.passes(context)) {
                    return;
                }
            }
            context.next();
        };
    }
}
