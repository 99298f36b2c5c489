package cacheguard.http.input;

import cacheguard.http.problem.AllowedMethods;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** Knows each {@link MaxBody} by its call, so that a body can be refused before its request is routed. */
@Provider
@Singleton
public class BodyLimits implements DynamicFeature {

    private record Limit(List<String> methods, Pattern path, int bytes) {}

    private final List<Limit> limits = new CopyOnWriteArrayList<>();

    @Override
    public void configure(ResourceInfo resource, FeatureContext context) {
        Method method = resource.getResourceMethod();
        MaxBody declared = method.getAnnotation(MaxBody.class);
        if (declared != null) {
            limits.add(new Limit(AllowedMethods.of(method), AllowedMethods.paths(resource), declared.bytes()));
        }
    }

    public int of(HttpServerRequest request) {
        for (Limit limit : limits) {
            if (limit.methods().contains(request.method().name())
                    && limit.path().matcher(request.path()).matches()) {
                return limit.bytes();
            }
        }
        return Bodies.MAX_BYTES;
    }
}
