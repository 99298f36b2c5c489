package cacheguard.cache;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The result of a cached read. A resource returns it as it is, and nothing is parsed or serialised.
 *
 * @param document null when the key does not exist
 */
public record Answer<V>(@Nullable Document document, Source source, ValueType<V> type) {

    public Optional<V> value() {
        return Optional.ofNullable(document).map(type::read);
    }

    /** Answers with something that was made from the value, such as one page of it. */
    public <T> Answer<T> with(T derived) {
        ValueType<T> derivedType = type.other(derived.getClass());
        return new Answer<>(derivedType.write(derived, List.of()), source, derivedType);
    }
}
