package cacheguard.cache;

import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The result of a cached read. A resource returns it as it is, and nothing is parsed or serialised.
 *
 * @param document null when the key does not exist
 */
public record Answer<V>(
        @Schema(hidden = true) @Nullable Document document,
        @Schema(hidden = true) Source source,
        @Schema(hidden = true) ValueType<V> type) {

    /** Marks an answer's schema, which the OpenAPI document replaces with that of its value. */
    public static final String SCHEMA_PROPERTY = "answeredValue";

    public Optional<V> value() {
        return Optional.ofNullable(document).map(type::read);
    }

    /** The schema is taken from here, since SmallRye leaves that of an {@code Optional<V>} empty. */
    @Schema(name = SCHEMA_PROPERTY)
    public V orElseThrow() {
        return value().orElseThrow();
    }

    /** Answers with something that was made from the value, such as one page of it. */
    public <T> Answer<T> with(T derived) {
        ValueType<T> derivedType = type.other(derived.getClass());
        return new Answer<>(derivedType.write(derived, List.of()), source, derivedType);
    }
}
