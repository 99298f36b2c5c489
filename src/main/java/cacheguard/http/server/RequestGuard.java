package cacheguard.http.server;

import cacheguard.http.input.Bodies;
import cacheguard.http.input.BodyLimits;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.problem.Refusals;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;

/** Refuses a malformed URL, or a body that announces itself as too large, before anything reads either. */
record RequestGuard(Refusals refusals, BodyLimits limits, long maxUpload) implements Gate {

    @Override
    public boolean passes(RoutingContext context) {
        try {
            Urls.check(context.request().path(), context.request().query());
            checkLength(context.request());
            return true;
        } catch (ProblemException refusal) {
            refusals.send(refusal, context.request());
            return false;
        }
    }

    private void checkLength(HttpServerRequest request) {
        String length = request.getHeader(HttpHeaderNames.CONTENT_LENGTH);
        if (length == null) {
            return;
        }
        String type = request.getHeader(HttpHeaderNames.CONTENT_TYPE);
        long limit = type != null && type.contains("json") ? limits.of(request) : maxUpload;
        if (Long.parseLong(length) > limit) {
            throw Bodies.tooLarge(limit);
        }
    }
}
