package cacheguard.http.problem;

import cacheguard.http.server.ApiRoot;
import jakarta.inject.Singleton;
import jakarta.ws.rs.HttpMethod;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Knows which methods each path takes. A 405 and {@code OPTIONS} must list them, which Quarkus REST does not. */
@Provider
@Singleton
public class AllowedMethods implements DynamicFeature {

    /** As in Jakarta REST, the template with the most literal characters wins a path that several match. */
    private record Call(String method, Pattern path, int literals) {}

    private static final String VARIABLE = "\\{[^}]+}";

    private final List<Call> calls = new CopyOnWriteArrayList<>();

    @Override
    public void configure(ResourceInfo resource, FeatureContext context) {
        String template = template(resource.getResourceClass(), resource.getResourceMethod());
        int literals = template.replaceAll(VARIABLE, "").length();
        of(resource.getResourceMethod()).forEach(method -> calls.add(new Call(method, paths(resource), literals)));
    }

    /** The HTTP methods that a resource method declares. */
    public static List<String> of(Method method) {
        return Stream.of(method.getAnnotations())
                .map(annotation -> annotation.annotationType().getAnnotation(HttpMethod.class))
                .filter(Objects::nonNull)
                .map(HttpMethod::value)
                .toList();
    }

    /** The whole paths that its template matches. */
    public static Pattern paths(ResourceInfo resource) {
        String template = template(resource.getResourceClass(), resource.getResourceMethod());
        return Pattern.compile(ApiRoot.PATH + template.replaceAll(VARIABLE, "[^/]+") + "/?");
    }

    /** Takes a whole, percent-encoded path. Returns none if there is nothing at it. */
    public Set<String> at(String path) {
        List<Call> matching = calls.stream()
                .filter(call -> call.path().matcher(path).matches())
                .toList();
        int most = matching.stream().mapToInt(Call::literals).max().orElse(0);
        Set<String> methods = new TreeSet<>();
        matching.stream().filter(call -> call.literals() == most).forEach(call -> methods.add(call.method()));
        if (methods.contains(HttpMethod.GET)) {
            methods.add(HttpMethod.HEAD);
        }
        if (!methods.isEmpty()) {
            methods.add(HttpMethod.OPTIONS);
        }
        return methods;
    }

    public static ProblemException nothingHere() {
        return ProblemException.notFound("There is nothing at this path.");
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
