package cacheguard.http.json;

import cacheguard.http.problem.FieldError;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.google.common.primitives.Primitives;
import io.quarkus.runtime.configuration.MemorySize;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;

/** Says what Jackson refused in the caller's terms, with none of our class names. */
final class JsonErrors {

    private static final String LIMITS =
            "must nest at most %d levels, with numbers of at most %d digits, names of at most %d characters and texts of at most %d"
                    .formatted(
                            StrictJson.MAX_DEPTH,
                            StrictJson.MAX_DIGITS,
                            StrictJson.MAX_NAME_LENGTH,
                            StrictJson.MAX_TEXT_LENGTH);

    private JsonErrors() {}

    static ProblemException unreadable(Exception failure) {
        if (failure instanceof StreamConstraintsException || failure instanceof NumberFormatException) {
            return ProblemException.invalid(FieldError.BODY, LIMITS);
        }
        String cause = "must be one well-formed JSON object in UTF-8, with no name twice";
        if (failure instanceof JsonProcessingException syntax && syntax.getLocation() != null) {
            JsonLocation at = syntax.getLocation();
            cause += " (see line " + at.getLineNr() + ", column " + at.getColumnNr() + ")";
        }
        return ProblemException.invalid(FieldError.BODY, cause);
    }

    static ProblemException unbindable(JsonProcessingException failure) {
        if (failure.getCause() instanceof ProblemException fromConstructor) {
            return fromConstructor;
        }
        String field = "";
        if (failure instanceof JsonMappingException mapping) {
            for (JsonMappingException.Reference step : mapping.getPath()) {
                field = step.getFieldName() == null
                        ? FieldError.element(field, step.getIndex())
                        : FieldError.member(field, step.getFieldName());
            }
        }
        return ProblemException.invalid(field.isEmpty() ? FieldError.BODY : field, cause(failure));
    }

    /** Names what a value of this type looks like in JSON or in a query string. */
    static String expected(Class<?> target) {
        Class<?> type = Primitives.wrap(target);
        if (type == Integer.class || type == Long.class) {
            return "must be a whole number";
        } else if (Number.class.isAssignableFrom(type)) {
            return "must be a number";
        } else if (type == Boolean.class) {
            return "must be true or false";
        } else if (type == String.class) {
            return "must be text";
        } else if (type == Duration.class) {
            return "must be a duration such as \"500ms\", \"5m\" or \"PT1H\"";
        } else if (type == Instant.class) {
            return "must be a time with its offset, such as \"2027-03-01T00:00:00Z\" or \"2027-03-01T01:00:00+01:00\"";
        } else if (type == MemorySize.class) {
            return "must be a number of bytes, or a size such as \"512K\" or \"96M\"";
        } else if (Collection.class.isAssignableFrom(type) || type.isArray()) {
            return "must be a list";
        } else if (Map.class.isAssignableFrom(type) || type.isRecord()) {
            return "must be an object";
        }
        return "is not one of the values that it can take";
    }

    private static String cause(JsonProcessingException failure) {
        if (failure instanceof UnrecognizedPropertyException) {
            return "is not a known field";
        } else if (failure instanceof InvalidNullException) {
            return "must not be or contain null";
        } else if (failure instanceof MismatchedInputException mismatch && mismatch.getTargetType() != null) {
            return expected(mismatch.getTargetType());
        }
        return failure.getCause() instanceof InputCoercionException
                ? "is out of range"
                : "has the wrong type or format";
    }
}
