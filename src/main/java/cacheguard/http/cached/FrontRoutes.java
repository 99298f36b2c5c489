package cacheguard.http.cached;

import static java.util.stream.Collectors.toSet;

import cacheguard.http.problem.AllowedMethods;
import cacheguard.http.server.ApiRoot;
import jakarta.annotation.security.PermitAll;
import jakarta.inject.Singleton;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.container.DynamicFeature;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.ext.Provider;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the {@link FrontFiltered} methods, and stops the start if the filter would answer one wrongly. */
@Provider
@Singleton
public class FrontRoutes implements DynamicFeature {

    /**
     * One method that the filter answers.
     *
     * @param prefix the path before the key
     * @param siblings what follows that prefix in the paths of other methods, such as {@code nearby}
     */
    record Route(String prefix, Class<?> loader, Set<String> siblings) {

        boolean takes(String segment) {
            return !siblings.contains(segment);
        }

        boolean isTouchedBy(String guardedPath) {
            return touches(guardedPath, prefix);
        }
    }

    private static final Pattern ENDS_IN_KEY = Pattern.compile("([^{]*/)\\{\\w+}");

    private final Map<String, Class<?>> loaders = new ConcurrentHashMap<>();
    private final Set<String> otherReads = ConcurrentHashMap.newKeySet();

    @Override
    public void configure(ResourceInfo resource, FeatureContext context) {
        add(resource.getResourceClass(), resource.getResourceMethod());
    }

    void add(Class<?> resource, Method method) {
        String path = AllowedMethods.template(resource, method);
        FrontFiltered filtered = method.getAnnotation(FrontFiltered.class);
        if (filtered == null) {
            if (method.isAnnotationPresent(GET.class)) {
                otherReads.add(path);
            }
            return;
        }
        String name = resource.getSimpleName() + "." + method.getName();
        // Quarkus refuses a second security annotation on the method, and lets this one override the class's.
        if (!method.isAnnotationPresent(PermitAll.class)) {
            throw new IllegalStateException(
                    name
                            + " is @FrontFiltered, so anybody could read it. Remove that annotation, or say that this is meant with @PermitAll on the method.");
        }
        Matcher parts = ENDS_IN_KEY.matcher(path);
        if (!method.isAnnotationPresent(GET.class) || !parts.matches()) {
            throw new IllegalStateException(
                    name + " is not a GET whose path ends in its only parameter. Remove @FrontFiltered.");
        }
        loaders.put(parts.group(1), filtered.value());
    }

    /** Whether one of Quarkus's HTTP permissions with this path may apply to a path with the prefix. */
    static boolean touches(String guardedPath, String prefix) {
        String start = guardedPath.replaceFirst("^/?([^*]*).*", "/$1");
        return start.startsWith(prefix) || prefix.startsWith(start);
    }

    List<Route> routes() {
        return loaders.entrySet().stream()
                .map(route -> new Route(ApiRoot.PATH + route.getKey(), route.getValue(), siblings(route.getKey())))
                .toList();
    }

    private Set<String> siblings(String prefix) {
        Set<String> siblings = otherReads.stream()
                .filter(path -> path.startsWith(prefix) && path.indexOf('/', prefix.length()) < 0)
                .map(path -> path.substring(prefix.length()))
                .collect(toSet());
        if (siblings.stream().anyMatch(sibling -> sibling.contains("{"))) {
            throw new IllegalStateException("The front filter cannot tell the keys under " + prefix + " from "
                    + siblings + ". Move that path, or remove @FrontFiltered.");
        }
        return siblings;
    }
}
