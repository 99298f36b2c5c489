package cacheguard.http.json;

import cacheguard.http.problem.ProblemException;
import com.google.common.primitives.Primitives;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.ext.ParamConverter;
import jakarta.ws.rs.ext.ParamConverterProvider;
import jakarta.ws.rs.ext.Provider;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Converts numbers and flags in the query strictly. By default "yes" is false, and a bad number is a bare 404. */
@Provider
class QueryParameters implements ParamConverterProvider {

    private static final Pattern WHOLE = Pattern.compile("-?\\d{1,19}");
    /** Quarkus passes "0" for a primitive that is absent. */
    private static final Pattern FLAG = Pattern.compile("true|false|0");

    private static final Map<Class<?>, Format> FORMATS = Map.of(
            Boolean.class, new Format(FLAG, Boolean::valueOf),
            Integer.class, new Format(WHOLE, Integer::valueOf),
            Long.class, new Format(WHOLE, Long::valueOf),
            BigDecimal.class, new Format(Pattern.compile("-?\\d{1,20}(\\.\\d{1,20})?"), BigDecimal::new));

    @Override
    public <T> @Nullable ParamConverter<T> getConverter(Class<T> type, Type genericType, Annotation[] annotations) {
        Class<T> boxed = Primitives.wrap(type);
        Format format = FORMATS.get(boxed);
        return format == null ? null : new Converter<>(name(annotations), boxed, format);
    }

    private static String name(Annotation[] annotations) {
        for (Annotation annotation : annotations) {
            if (annotation instanceof QueryParam query) {
                return query.value();
            } else if (annotation instanceof RestQuery query && !query.value().isEmpty()) {
                return query.value();
            }
        }
        return "parameter";
    }

    private record Format(Pattern pattern, Function<String, Object> parser) {}

    private record Converter<T>(String name, Class<T> type, Format format) implements ParamConverter<T> {

        @Override
        public T fromString(String text) {
            if (!format.pattern().matcher(text).matches()) {
                throw ProblemException.invalid(name, JsonErrors.expected(type));
            }
            try {
                return type.cast(format.parser().apply(text));
            } catch (NumberFormatException overflow) {
                throw ProblemException.invalid(name, "is out of range");
            }
        }

        @Override
        public String toString(T value) {
            return value.toString();
        }
    }
}
