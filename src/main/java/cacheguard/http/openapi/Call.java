package cacheguard.http.openapi;

import cacheguard.http.input.Signature;
import cacheguard.http.problem.AllowedMethods;
import cacheguard.http.server.ApiRoot;
import jakarta.ws.rs.Path;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.parameters.Parameter;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.AnnotationTarget;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.IndexView;

/** An operation of the document, with the resource method that serves it. */
record Call(String path, PathItem.HttpMethod verb, Operation operation, Method method) {

    /** In a fixed order, so that every build makes the same document. */
    static List<Call> allOf(OpenAPI api, IndexView index) {
        // Quarkus's index has some classes twice.
        Set<Call> calls = new TreeSet<>(Comparator.comparing(Call::path).thenComparing(Call::verb));
        for (AnnotationInstance path : index.getAnnotations(Path.class)) {
            if (path.target().kind() == AnnotationTarget.Kind.CLASS) {
                for (Method method : load(path.target().asClass()).getDeclaredMethods()) {
                    addCalls(calls, api, method);
                }
            }
        }
        return List.copyOf(calls);
    }

    /** The declared id, or else the method's name. One word is too few: {@code StoreResource.get} is "getStore". */
    String id() {
        if (operation.getOperationId() != null) {
            return operation.getOperationId();
        }
        String noun = method.getDeclaringClass().getSimpleName().replaceFirst("Resource$", "");
        return method.getName().matches("[a-z]+") ? method.getName() + noun : method.getName();
    }

    boolean takesBody() {
        return Signature.takesBody(method);
    }

    List<Parameter> parameters() {
        return Objects.requireNonNullElse(operation.getParameters(), List.of());
    }

    boolean takes(String parameter) {
        return parameters().stream().map(Parameter::getName).anyMatch(parameter::equals);
    }

    private static void addCalls(Set<Call> calls, OpenAPI api, Method method) {
        String template = AllowedMethods.template(method.getDeclaringClass(), method);
        // The document leaves out a parameter's regular expression.
        String path = ApiRoot.PATH + template.replaceAll("\\s*:[^/]*}", "}");
        PathItem item = api.getPaths().getPathItem(path);
        if (item != null) {
            item.getOperations().forEach((verb, operation) -> {
                if (AllowedMethods.of(method).contains(verb.name())) {
                    calls.add(new Call(path, verb, operation, method));
                }
            });
        }
    }

    private static Class<?> load(ClassInfo resource) {
        try {
            return Class.forName(resource.name().toString(), false, Call.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
