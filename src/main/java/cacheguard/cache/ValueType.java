package cacheguard.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.util.ClassUtil;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * How one domain's values become JSON, and values again.
 *
 * @param noun what a value is, as a 404 names it
 */
public record ValueType<V>(ObjectMapper mapper, JavaType json, String noun) {

    public V read(Document document) {
        try {
            return mapper.readValue(document.json(), json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Document write(V value, List<Dependency> dependencies) {
        return new Documents(mapper).of(value, dependencies);
    }

    public <T> ValueType<T> other(Type type) {
        return new ValueType<>(mapper, mapper.constructType(type), noun);
    }

    /** Changes with the shape of the JSON, so that releases whose types differ never read each other's copies. */
    public String version() {
        return Hashing.murmur3_32_fixed()
                .hashString(shape(json, new HashSet<>()), UTF_8)
                .toString();
    }

    private String shape(JavaType type, Set<JavaType> seen) {
        if (type.isContainerType() || type.isReferenceType()) {
            return type.getKeyType() + "[" + shape(type.getContentType(), seen) + "]";
        } else if (type.isEnumType()) {
            return Arrays.toString(type.getRawClass().getEnumConstants());
        } else if (type.isPrimitive() || ClassUtil.isJDKClass(type.getRawClass()) || !seen.add(type)) {
            return type.toCanonical();
        }
        BeanDescription bean = mapper.getSerializationConfig().introspect(type);
        return bean.findPropertyInclusion(null)
                + bean.findProperties().stream()
                        .filter(BeanPropertyDefinition::couldSerialize)
                        .map(property -> property.getName()
                                + property.findInclusion()
                                + mapper.getSerializationConfig()
                                        .getAnnotationIntrospector()
                                        .findFormat(property.getAccessor())
                                + shape(property.getPrimaryType(), seen))
                        .collect(joining(",", "{", "}"));
    }
}
