package cacheguard.http.openapi;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.collect.Sets;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jboss.jandex.AnnotationInstance;
import org.jboss.jandex.AnnotationValue;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.FieldInfo;
import org.jboss.jandex.IndexView;
import org.jboss.jandex.ParameterizedType;
import org.jboss.jandex.RecordComponentInfo;
import org.jboss.jandex.Type;
import org.jspecify.annotations.Nullable;

/** What the records of the application say about their JSON, and SmallRye does not read. */
record Records(IndexView index) {

    /** A schema's name is its record's, followed by any type arguments, or by a number if two records share it. */
    Optional<ClassInfo> behind(String schema, Set<String> properties) {
        return index.getKnownClasses().stream()
                .filter(type -> type.isRecord() && schema.startsWith(schemaName(type)))
                .min(Comparator.comparingInt((ClassInfo type) -> difference(type, properties))
                        .thenComparingInt(type -> -schemaName(type).length()));
    }

    static String schemaName(ClassInfo type) {
        AnnotationValue name = value(type.declaredAnnotation(Schema.class), "name");
        return name == null ? type.simpleName() : name.asString();
    }

    static boolean mayBeNull(Type type) {
        return type.annotations().stream()
                .anyMatch(annotation -> annotation.name().toString().equals(Nullable.class.getName()));
    }

    /** Whether a list's elements, or a map's values, may be null. */
    static boolean mayHoldNull(Type type) {
        List<Type> arguments = type instanceof ParameterizedType container ? container.arguments() : List.of();
        return !arguments.isEmpty() && mayBeNull(arguments.get(arguments.size() - 1));
    }

    /** Whether Jackson leaves the field out of some answers. It then never writes it as null. */
    static boolean mayBeLeftOut(FieldInfo field) {
        AnnotationInstance own = field.declaredAnnotation(JsonInclude.class);
        AnnotationValue rule =
                value(own != null ? own : field.declaringClass().declaredAnnotation(JsonInclude.class), "value");
        return switch (rule == null ? JsonInclude.Include.ALWAYS : JsonInclude.Include.valueOf(rule.asEnum())) {
            case ALWAYS, USE_DEFAULTS -> false;
            case NON_NULL -> mayBeNull(field.type());
            default -> true;
        };
    }

    /** The names that a request may have beside the record's own. */
    static List<String> ignored(ClassInfo type) {
        AnnotationValue names = value(type.declaredAnnotation(JsonIgnoreProperties.class), "value");
        return names == null ? List.of() : List.of(names.asStringArray());
    }

    private static int difference(ClassInfo type, Set<String> properties) {
        Set<String> components =
                type.recordComponents().stream().map(RecordComponentInfo::name).collect(toSet());
        return Sets.symmetricDifference(components, properties).size();
    }

    private static @Nullable AnnotationValue value(@Nullable AnnotationInstance annotation, String name) {
        return annotation == null ? null : annotation.value(name);
    }
}
