package cacheguard.http.input;

import cacheguard.http.conditional.Conditions;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.QueryParam;
import java.io.InputStream;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/**
 * What a resource method takes, as its parameters declare.
 *
 * @param readsByKey whether it reads the one thing that its path names, which no misspelt parameter can widen
 */
public record Signature(Map<String, Query> query, Body body, boolean takesConditions, boolean readsByKey) {

    record Query(boolean repeatable, boolean mayBeBlank) {}

    enum Body {
        NONE,
        JSON,
        /** {@link Nullable} JSON. It may be left out, in any of the ways that a call without a body allows. */
        OPTIONAL_JSON,
        STREAM,
        /** The method takes the {@link RoutingContext}, and reads both body and query from it. */
        RAW
    }

    private static final List<String> FRAMEWORK = List.of("jakarta.ws.rs", "org.jboss.resteasy", "io.vertx");

    static Signature of(Method method) {
        Map<String, Query> query = new TreeMap<>();
        Body body = Body.NONE;
        boolean keyed = false;
        for (Parameter parameter : method.getParameters()) {
            Class<?> type = parameter.getType();
            declare(query, parameter, parameter.getName(), type);
            keyed |= parameter.isAnnotationPresent(RestPath.class) || parameter.isAnnotationPresent(PathParam.class);
            if (parameter.isAnnotationPresent(BeanParam.class)) {
                for (Field field : type.getDeclaredFields()) {
                    declare(query, field, field.getName(), field.getType());
                }
            } else if (type == RoutingContext.class && method.isAnnotationPresent(Consumes.class)) {
                body = body == Body.NONE ? Body.RAW : body;
            } else if (isEntity(parameter)) {
                body = bodyOf(method, parameter);
            }
        }
        return new Signature(
                query,
                body,
                List.of(method.getParameterTypes()).contains(Conditions.class),
                keyed && method.isAnnotationPresent(GET.class) && !query.containsKey("cursor"));
    }

    public static boolean takesBody(Method method) {
        return of(method).body() != Body.NONE;
    }

    public static boolean hasOptionalBody(Method method) {
        return of(method).body() == Body.OPTIONAL_JSON;
    }

    /** A parameter that is declared as {@code labels.*} stands for all whose names begin with {@code labels.}. */
    @Nullable
    Query find(String name) {
        int family = name.indexOf('.') + 1;
        boolean inFamily = family > 0 && family < name.length() && !query.containsKey(name);
        return query.get(inFamily ? name.substring(0, family) + "*" : name);
    }

    private static void declare(Map<String, Query> query, AnnotatedElement element, String ownName, Class<?> type) {
        RestQuery rest = element.getAnnotation(RestQuery.class);
        QueryParam standard = element.getAnnotation(QueryParam.class);
        String name = rest != null ? rest.value() : standard != null ? standard.value() : null;
        if (name != null) {
            query.put(
                    name.isEmpty() ? ownName : name,
                    new Query(Collection.class.isAssignableFrom(type), element.isAnnotationPresent(MayBeBlank.class)));
        }
    }

    private static Body bodyOf(Method method, Parameter entity) {
        if (entity.getType() == InputStream.class) {
            return Body.STREAM;
        }
        boolean nullable = entity.getAnnotatedType().isAnnotationPresent(Nullable.class);
        // In a merge patch, {} and null have meanings of their own.
        return nullable && !method.isAnnotationPresent(PATCH.class) ? Body.OPTIONAL_JSON : Body.JSON;
    }

    /** The body goes to the parameter that the framework knows neither by an annotation nor by its type. */
    private static boolean isEntity(Parameter parameter) {
        return Stream.of(parameter.getAnnotations()).noneMatch(annotation -> isFramework(annotation.annotationType()))
                && !isFramework(parameter.getType());
    }

    private static boolean isFramework(Class<?> type) {
        return FRAMEWORK.stream().anyMatch(type.getName()::startsWith);
    }
}
