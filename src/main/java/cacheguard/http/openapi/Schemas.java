package cacheguard.http.openapi;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.media.Schema.SchemaType;

/** Small steps on schemas, none of which changes its argument. */
final class Schemas {

    private Schemas() {}

    static Schema of(SchemaType type) {
        return OASFactory.createSchema().addType(type);
    }

    /** Says so outright, since generators take a bare {@code object} for an empty one. */
    static Schema anyObject() {
        return of(SchemaType.OBJECT).additionalPropertiesSchema(always(true));
    }

    /** The schema that every value meets, or none does. */
    static Schema always(boolean valid) {
        return OASFactory.createSchema().booleanSchema(valid);
    }

    static Schema anyOf(Schema first, Schema second) {
        return OASFactory.createSchema().addAnyOf(first).addAnyOf(second);
    }

    /** The copy shares its parts with the original, so replace them and never add to them. */
    static Schema copy(Schema schema) {
        Schema copy = OASFactory.createSchema();
        copy.setAll(schema.getAll());
        return copy;
    }

    static Schema orNull(Schema schema) {
        Schema nullable = copy(schema);
        if (schema.getRef() != null) {
            Schema target = OASFactory.createSchema().ref(schema.getRef());
            return nullable.ref(null).type(null).anyOf(List.of(target, of(SchemaType.NULL)));
        }
        if (schema.getType() != null) {
            nullable.setType(Stream.concat(schema.getType().stream(), Stream.of(SchemaType.NULL))
                    .distinct()
                    .toList());
        }
        if (schema.getEnumeration() != null) {
            List<Object> values = new ArrayList<>(schema.getEnumeration());
            values.add(null);
            nullable.setEnumeration(values);
        }
        return nullable;
    }

    /** Lets the elements of a list, or the values of a map, be null. */
    static Schema holdingNull(Schema schema) {
        return schema.getItems() != null
                ? copy(schema).items(orNull(schema.getItems()))
                : copy(schema).additionalPropertiesSchema(orNull(schema.getAdditionalPropertiesSchema()));
    }

    static boolean is(Schema schema, SchemaType type) {
        return schema.getType() != null && schema.getType().contains(type);
    }

    static Map<String, Schema> properties(Schema schema) {
        return Objects.requireNonNullElse(schema.getProperties(), Map.of());
    }

    static String nameOf(String reference) {
        return reference.substring(reference.lastIndexOf('/') + 1);
    }
}
