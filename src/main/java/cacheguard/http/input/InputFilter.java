package cacheguard.http.input;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.input.Signature.Body;
import cacheguard.http.problem.FieldError;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.server.CacheHeaders;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.HttpHeaders;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.spi.ResteasyReactiveContainerRequestContext;

/**
 * Holds each request to what its method takes. Jakarta REST drops the rest without a word, so that a call which was
 * meant for one thing would act on all.
 */
@Singleton
class InputFilter {

    /** What links gain on their travels, such as utm_source and gclid, and the "_" that defeats a browser's cache. */
    private static final Pattern TRACKING = Pattern.compile("utm_.*|.*clid|_.*");

    /** What clients send when they have nothing to say. */
    private static final Pattern NOTHING = Pattern.compile("\\s*+(\\{\\s*+}|null|\"\")?\\s*+");

    private final Map<Method, Signature> signatures = new ConcurrentHashMap<>();
    private final BodyLimits limits;

    InputFilter(BodyLimits limits) {
        this.limits = limits;
    }

    /** Runs after the check of roles, and before any filter that may block. */
    @ServerRequestFilter(nonBlocking = true, priority = 0)
    void check(ResteasyReactiveContainerRequestContext call, ResourceInfo resource, RoutingContext context) {
        Signature signature = signatures.computeIfAbsent(resource.getResourceMethod(), Signature::of);
        HttpServerRequest request = context.request();
        boolean isRead = CacheHeaders.isRead(request);
        if (request.query() != null && signature.body() != Body.RAW) {
            checkQuery(context.queryParams(), signature);
        }
        if (!isRead) {
            Conditions.screen(request, signature.takesConditions());
        }
        if (signature.body() != Body.STREAM && signature.body() != Body.RAW && Bodies.mayFollow(request)) {
            receive(call, request, signature.body());
        } else if (signature.body() == Body.OPTIONAL_JSON) {
            dropBody(call);
        }
    }

    private static void checkQuery(MultiMap given, Signature signature) {
        for (String name : given.names()) {
            Signature.Query declared = signature.find(name);
            if (declared != null) {
                checkValues(name, given.getAll(name), declared);
            } else if (!signature.readsByKey() && !TRACKING.matcher(name).matches()) {
                String known = String.join(", ", signature.query().keySet());
                throw ProblemException.invalid(
                        name, "is not a parameter of this call, which takes " + (known.isEmpty() ? "none" : known));
            }
        }
    }

    private static void checkValues(String name, List<String> values, Signature.Query declared) {
        if (values.size() > 1 && !declared.repeatable()) {
            throw ProblemException.invalid(name, "must be given once");
        }
        if (!declared.mayBeBlank() && values.stream().anyMatch(String::isBlank)) {
            throw ProblemException.invalid(name, "must not be blank");
        }
    }

    /** Some clients call an empty body a form, which Jakarta REST would refuse as no JSON. */
    private static void dropBody(ResteasyReactiveContainerRequestContext call) {
        call.getHeaders().remove(HttpHeaders.CONTENT_TYPE);
        call.setEntityStream(InputStream.nullInputStream());
    }

    private void receive(ResteasyReactiveContainerRequestContext call, HttpServerRequest request, Body taken) {
        call.suspend();
        Bodies.read(request, limits.of(request)).onFailure(call::resume).onSuccess(body -> {
            if (taken != Body.JSON
                    && NOTHING.matcher(new String(body, StandardCharsets.UTF_8)).matches()) {
                dropBody(call);
                call.resume();
            } else if (taken == Body.NONE) {
                call.resume(ProblemException.invalid(FieldError.BODY, "must be empty, since this call takes none"));
            } else {
                call.setEntityStream(new ByteArrayInputStream(body));
                call.resume();
            }
        });
    }
}
