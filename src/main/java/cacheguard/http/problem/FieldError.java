package cacheguard.http.problem;

import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import java.util.Comparator;
import java.util.Set;

/** What is wrong with one field, such as {@code lines[0].quantity}. */
@RegisterForReflection
public record FieldError(String field, String cause) {

    /** Stands for the request's body as a whole. */
    public static final String BODY = "body";

    static FieldError of(ConstraintViolation<?> violation) {
        String parameter = BODY;
        String field = "";
        for (Path.Node node : violation.getPropertyPath()) {
            if (node.getIndex() != null) {
                field = element(field, node.getIndex());
            } else if (node.getKey() != null) {
                field = member(field, node.getKey().toString());
            }
            if (node.getKind() == ElementKind.PROPERTY) {
                field = member(field, node.getName());
            } else if (node.getKind() == ElementKind.PARAMETER && !isBody(violation, node)) {
                parameter = node.getName();
            }
        }
        return new FieldError(field.isEmpty() ? parameter : field, violation.getMessage());
    }

    /** Of a method's parameters, only the body is structured. */
    private static boolean isBody(ConstraintViolation<?> violation, Path.Node parameter) {
        Path.MethodNode method = violation.getPropertyPath().iterator().next().as(Path.MethodNode.class);
        Class<?> type = method.getParameterTypes()
                .get(parameter.as(Path.ParameterNode.class).getParameterIndex());
        return type.isRecord() || type == JsonNode.class;
    }

    public static String member(String parent, String name) {
        return parent.isEmpty() ? name : parent + "." + name;
    }

    public static String element(String parent, int index) {
        return parent + "[" + index + "]";
    }

    public static ProblemException problem(Set<? extends ConstraintViolation<?>> violations) {
        return ProblemException.invalid(violations.stream()
                .map(FieldError::of)
                .sorted(Comparator.comparing(FieldError::field).thenComparing(FieldError::cause))
                .toList());
    }
}
