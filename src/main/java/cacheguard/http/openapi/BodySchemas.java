package cacheguard.http.openapi;

import cacheguard.cache.Answer;
import cacheguard.cache.policy.SizeText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.media.Content;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.FieldInfo;
import org.jboss.jandex.Type;
import org.jspecify.annotations.Nullable;

/** Turns each schema that SmallRye has scanned into one for each of its uses. What nothing uses is left behind. */
final class BodySchemas {

    enum Use {
        /** Every field is there, and a {@code @Nullable} one may be null. */
        ANSWER,
        /** A field may be missing or null unless a constraint demands it and it has no default. */
        REQUEST,
        /** A merge patch of a request: any field may be missing, and null removes one. */
        PATCH
    }

    private record Key(String scanned, Use use) {}

    private static final Set<String> JSON_TREES = Set.of("JsonNode", "ObjectNode");
    private static final String NOT_BLANK = "\\S";

    private final Map<String, Schema> scanned;
    private final Records records;
    private final Map<Key, String> names = new HashMap<>();
    private final Map<String, Schema> components = new TreeMap<>();

    BodySchemas(Map<String, Schema> scanned, Records records) {
        this.scanned = scanned;
        this.records = records;
    }

    Map<String, Schema> components() {
        return components;
    }

    Content of(Content original, Use use) {
        Content content = OASFactory.createContent();
        original.getMediaTypes().forEach((type, body) -> {
            Schema plain = type.startsWith("text/") ? Schemas.of(SchemaType.STRING) : null;
            content.addMediaType(
                    type,
                    OASFactory.createMediaType()
                            .schema(body.getSchema() == null ? plain : of(body.getSchema(), use))
                            .example(body.getExample())
                            .examples(body.getExamples()));
        });
        return content;
    }

    /** Follows a finished schema to the component that it refers to, if it does. */
    Schema resolve(Schema schema) {
        return schema.getRef() == null
                ? schema
                : Objects.requireNonNull(components.get(Schemas.nameOf(schema.getRef())));
    }

    Schema of(Schema original, Use use) {
        if (original.getBooleanSchema() != null) {
            return original;
        }
        if (original.getRef() != null) {
            return reference(original, use);
        }
        Schema schema = Schemas.copy(original);
        if (original.getItems() != null) {
            // A patch replaces a list whole.
            schema.setItems(of(original.getItems(), use == Use.PATCH ? Use.REQUEST : use));
        }
        if (original.getAdditionalPropertiesSchema() != null) {
            Schema value = of(original.getAdditionalPropertiesSchema(), use);
            schema.setAdditionalPropertiesSchema(use == Use.PATCH ? Schemas.orNull(value) : value);
        } else if (Schemas.is(original, SchemaType.OBJECT) && original.getProperties() == null) {
            schema.setAdditionalPropertiesSchema(Schemas.always(true));
        }
        Map<String, Schema> properties = new LinkedHashMap<>();
        Schemas.properties(original).forEach((name, property) -> properties.put(name, of(property, use)));
        schema.allOf(each(original.getAllOf(), use))
                .anyOf(each(original.getAnyOf(), use))
                .oneOf(each(original.getOneOf(), use));
        if (schema.getOneOf() != null) {
            // A client can then read a field without first asking which shape it got.
            schema.getOneOf()
                    .forEach(shape -> Schemas.properties(resolve(shape)).forEach(properties::putIfAbsent));
        }
        return schema.properties(properties.isEmpty() ? null : properties).pattern(portable(original.getPattern()));
    }

    private @Nullable List<Schema> each(@Nullable List<Schema> schemas, Use use) {
        return schemas == null
                ? null
                : schemas.stream().map(schema -> of(schema, use)).toList();
    }

    private Schema reference(Schema reference, Use use) {
        String name = Schemas.nameOf(reference.getRef());
        Schema target = Objects.requireNonNull(scanned.get(name), name);
        Schema answered = Schemas.properties(target).get(Answer.SCHEMA_PROPERTY);
        if (answered != null) {
            return of(answered, use);
        }
        if (JSON_TREES.contains(name)) {
            return Schemas.anyObject().description(reference.getDescription()).examples(reference.getExamples());
        }
        Key key = new Key(name, target.getProperties() == null ? Use.ANSWER : use);
        if (!names.containsKey(key)) {
            // The name comes first, since a record may contain itself.
            names.put(key, nameFor(key));
            components.put(names.get(key), component(key, target));
        }
        return Schemas.copy(reference).ref(names.get(key));
    }

    private String nameFor(Key key) {
        return switch (key.use()) {
            case ANSWER -> key.scanned();
            case REQUEST -> key.scanned() + (names.containsKey(new Key(key.scanned(), Use.ANSWER)) ? "Request" : "");
            case PATCH -> key.scanned().replaceFirst("Request$", "") + "Patch";
        };
    }

    private Schema component(Key key, Schema target) {
        Schema schema = of(target, key.use());
        if (target.getProperties() != null) {
            records.behind(key.scanned(), target.getProperties().keySet())
                    .ifPresent(type -> applyRecord(schema, type, key.use()));
        }
        return schema;
    }

    private static void applyRecord(Schema schema, ClassInfo type, Use use) {
        List<String> constrained = Objects.requireNonNullElse(schema.getRequired(), List.of());
        List<String> required = new ArrayList<>();
        Map<String, Schema> properties = new LinkedHashMap<>();
        schema.getProperties().forEach((name, property) -> {
            FieldInfo field = type.field(name);
            boolean demanded = constrained.contains(name) && property.getDefaultValue() == null;
            boolean nullable = false;
            if (field != null && use == Use.ANSWER) {
                demanded = !Records.mayBeLeftOut(field);
                nullable = demanded && Records.mayBeNull(field.type());
            } else if (field != null) {
                demanded |= use == Use.REQUEST && field.type().kind() == Type.Kind.PRIMITIVE;
                nullable = !demanded;
            }
            if (demanded && use != Use.PATCH) {
                required.add(name);
            }
            boolean holdsNull = field != null && Records.mayHoldNull(field.type());
            Schema described = withDefaultInWords(holdsNull ? Schemas.holdingNull(property) : property, use);
            if (use != Use.ANSWER && field != null && field.hasDeclaredAnnotation(SizeText.class)) {
                described = Schemas.copy(described)
                        .type(List.of(SchemaType.INTEGER, SchemaType.STRING))
                        .description("A number of bytes, or a size such as 96M");
            }
            properties.put(name, nullable ? Schemas.orNull(described) : described);
        });
        if (use != Use.ANSWER) {
            Records.ignored(type)
                    .forEach(name -> properties.put(
                            name,
                            OASFactory.createSchema().description("Ignored, so that an answer can be sent back")));
            schema.setAdditionalPropertiesSchema(Schemas.always(false));
        }
        schema.properties(properties).required(required.isEmpty() ? null : required);
    }

    /** Generators take a field with a {@code default} for one that is always there, and so would demand it. */
    private static Schema withDefaultInWords(Schema property, Use use) {
        if (property.getDefaultValue() == null) {
            return property;
        }
        String words = (use == Use.PATCH ? "Null sets it to " : "By default ") + property.getDefaultValue();
        return Schemas.copy(property)
                .defaultValue(null)
                .description(property.getDescription() == null ? words : property.getDescription() + ". " + words);
    }

    /** A constraint's pattern must match the whole text, and a schema's need not. JavaScript has no inline flags. */
    private static @Nullable String portable(@Nullable String pattern) {
        if (pattern == null || pattern.equals(NOT_BLANK)) {
            return pattern;
        }
        return pattern.matches(".*\\(\\?[a-zA-Z].*") ? null : "^(?:" + pattern + ")$";
    }
}
