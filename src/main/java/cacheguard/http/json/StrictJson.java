package cacheguard.http.json;

import cacheguard.http.problem.FieldError;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.type.LogicalType;
import jakarta.inject.Singleton;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.Validator;
import java.io.IOException;
import java.lang.reflect.Type;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Set;

/** Reads callers' JSON, guessing nothing. Whatever it refuses is a 400 that names the field. */
@Singleton
public class StrictJson {

    static final int MAX_DEPTH = 16;
    static final int MAX_DIGITS = 40;
    static final int MAX_NAME_LENGTH = 1_000;
    static final int MAX_TEXT_LENGTH = 200_000;

    private final ObjectMapper mapper;
    private final Validator validator;

    StrictJson(ObjectMapper shared, Validator validator) {
        this.validator = validator;
        this.mapper = shared.copy()
                .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                .enable(
                        DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                        DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                        DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .registerModule(
                        new SimpleModule("strict-instants").addDeserializer(Instant.class, new StrictInstants()))
                .setDefaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL));
        mapper.getFactory()
                .setStreamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(MAX_DEPTH)
                        .maxNumberLength(MAX_DIGITS)
                        .maxNameLength(MAX_NAME_LENGTH)
                        .maxStringLength(MAX_TEXT_LENGTH)
                        .build());
        refuse(LogicalType.Textual, CoercionInputShape.Integer, CoercionInputShape.Float, CoercionInputShape.Boolean);
        refuse(LogicalType.Integer, CoercionInputShape.String, CoercionInputShape.EmptyString);
        refuse(LogicalType.Float, CoercionInputShape.String, CoercionInputShape.EmptyString);
        refuse(
                LogicalType.Boolean,
                CoercionInputShape.String,
                CoercionInputShape.EmptyString,
                CoercionInputShape.Integer);
    }

    /** Parses one object, all of whose values PostgreSQL can store. */
    public JsonNode parse(byte[] json) {
        JsonNode tree;
        try {
            tree = mapper.readTree(json);
        } catch (IOException | NumberFormatException failure) {
            throw JsonErrors.unreadable(failure);
        }
        if (!tree.isObject()) {
            throw ProblemException.invalid(FieldError.BODY, "must be a JSON object");
        }
        checkValues("", tree);
        return tree;
    }

    Object bind(JsonNode tree, Type type) {
        try {
            return mapper.treeToValue(tree, mapper.constructType(type));
        } catch (JsonProcessingException failure) {
            throw JsonErrors.unbindable(failure);
        }
    }

    /** Binds, then applies the type's Bean Validation constraints. */
    public <T> T bindValid(JsonNode tree, Class<T> type) {
        return valid(type.cast(bind(tree, type)));
    }

    public <T> T valid(T value) {
        Set<ConstraintViolation<T>> violations = validator.validate(value);
        if (!violations.isEmpty()) {
            throw FieldError.problem(violations);
        }
        return value;
    }

    JsonNode toTree(Object value) {
        return mapper.valueToTree(value);
    }

    private void refuse(LogicalType target, CoercionInputShape... shapes) {
        for (CoercionInputShape shape : shapes) {
            mapper.coercionConfigFor(target).setCoercion(shape, CoercionAction.Fail);
        }
    }

    private static void checkValues(String field, JsonNode node) {
        if (node.isTextual()) {
            checkText(field, node.textValue());
        } else if (node.isBigDecimal() && Math.abs((long) node.decimalValue().scale()) > MAX_DIGITS) {
            // 1e999999999 is short to write, and takes minutes to round.
            throw ProblemException.invalid(field, "is out of range");
        } else if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                checkValues(FieldError.element(field, i), node.get(i));
            }
        } else {
            for (Map.Entry<String, JsonNode> member : node.properties()) {
                checkText(field.isEmpty() ? FieldError.BODY : field, member.getKey());
                checkValues(FieldError.member(field, member.getKey()), member.getValue());
            }
        }
    }

    private static void checkText(String field, String text) {
        if (!StorableText.accepts(text)) {
            throw ProblemException.invalid(field, "must not contain a NUL character or half of a surrogate pair");
        }
    }

    /** Reads a time only as text with an offset. Jackson would take a number for seconds, and empty text for no time. */
    private static final class StrictInstants extends JsonDeserializer<Instant> {

        @Override
        public Instant deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            try {
                return OffsetDateTime.parse(parser.getText()).toInstant();
            } catch (DateTimeParseException malformed) {
                return context.reportInputMismatch(Instant.class, "Not a time with an offset");
            }
        }
    }
}
