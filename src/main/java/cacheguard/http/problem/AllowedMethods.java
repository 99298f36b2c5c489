package cacheguard.http.problem;

import jakarta.inject.Singleton;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** Knows which methods each path takes. A 405 must list them, and the one from Quarkus REST does not. */
@Provider
@Singleton
public class AllowedMethods implements DynamicFeature {

    private record Call(String method, Pattern path) {}

    private final List<Call> calls = new CopyOnWriteArrayList<>();

    @Override
    public void configure(ResourceInfo resource, FeatureContext context) {
        String template = template(resource.getResourceClass(), resource.getResourceMethod());
        Pattern path = Pattern.compile(template.replaceAll("\\{[^}]+}", "[^/]+") + "/?");
        for (Annotation annotation : resource.getResourceMethod().getAnnotations()) {
            HttpMethod method = annotation.annotationType().getAnnotation(HttpMethod.class);
            if (method != null) {
                calls.add(new Call(method.value(), path));
            }
        }
    }

    /** Takes a percent-encoded path below the API's root. Returns none if there is nothing at it. */
    Set<String> at(String path) {
        Set<String> methods = new TreeSet<>();
        calls.stream().filter(call -> call.path().matcher(path).matches()).forEach(call -> methods.add(call.method()));
        if (methods.contains(HttpMethod.GET)) {
            methods.add(HttpMethod.HEAD);
        }
        if (!methods.isEmpty()) {
            methods.add(HttpMethod.OPTIONS);
        }
        return methods;
    }

    /** A method's whole path below the API's root, however its annotations place their slashes. */
    public static String template(Class<?> resource, Method method) {
        return ("/" + template(resource) + "/" + template(method))
                .replaceAll("/+", "/")
                .replaceFirst("/$", "");
    }

    private static String template(AnnotatedElement element) {
        Path path = element.getAnnotation(Path.class);
        return path == null ? "" : path.value();
    }
}
