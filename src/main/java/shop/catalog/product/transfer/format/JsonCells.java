package shop.catalog.product.transfer.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.http.json.StorableText;
import cacheguard.http.json.StrictJson;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import jakarta.inject.Singleton;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.PriceRequest;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Row;

/** Reads cells that hold a JSON array or object. */
@Singleton
public final class JsonCells {

    private final ObjectReader reader;
    private final StrictJson strict;

    JsonCells(ObjectMapper json, StrictJson strict) {
        this.strict = strict;
        reader = json.reader()
                .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
    }

    /** Also takes plain items between commas, which are easier to type. */
    @Nullable
    List<String> list(Row row, Column column) {
        String text = row.text(column);
        if (text == null || !text.startsWith("[")) {
            return row.list(column);
        }
        JsonNode array = parse(text);
        if (array.isArray() && holdsTexts(array)) {
            return array.valueStream().map(JsonNode::textValue).toList();
        }
        row.reject(column, "is not a JSON array of texts, such as [\"new\", \"sale\"]");
        return null;
    }

    @Nullable
    Map<String, String> map(Row row, Column column) {
        String text = row.text(column);
        if (text == null) {
            return null;
        }
        JsonNode object = parse(text);
        if (object.isObject()
                && holdsTexts(object)
                && object.propertyStream().allMatch(e -> StorableText.accepts(e.getKey()))) {
            return object.propertyStream()
                    .collect(Collectors.toMap(
                            Map.Entry::getKey,
                            e -> e.getValue().textValue(),
                            (first, same) -> first,
                            LinkedHashMap::new));
        }
        row.reject(column, "is not a JSON object of texts, such as {\"Size\": \"M\"}");
        return null;
    }

    /** Prices by currency, as the API takes them. */
    @Nullable
    Map<String, PriceRequest> prices(Row row, Column column) {
        return object(
                row,
                column,
                "{\"GBP\": {\"price\": 9.50}}",
                price -> strict.bindValid(price, PriceRequest.class),
                JsonNode::isObject);
    }

    /** Whole numbers by name. */
    @Nullable
    Map<String, Long> counts(Row row, Column column) {
        return object(
                row,
                column,
                "{\"default\": 4, \"shop\": 2}",
                JsonNode::longValue,
                count -> count.isIntegralNumber()
                        && count.canConvertToLong()
                        && count.longValue() >= 0
                        && count.longValue() <= Row.MAX_INTEGER);
    }

    private <T> @Nullable Map<String, T> object(
            Row row, Column column, String example, Function<JsonNode, T> value, Predicate<JsonNode> fits) {
        String text = row.text(column);
        if (text == null) {
            return null;
        }
        String cause = "is not a JSON object such as " + example;
        try {
            JsonNode object = strict.parse(text.getBytes(UTF_8));
            if (object.valueStream().allMatch(fits)) {
                return object.propertyStream()
                        .collect(Collectors.toMap(Map.Entry::getKey, member -> value.apply(member.getValue())));
            }
        } catch (ProblemException refusal) {
            cause += ": " + refusal.getMessage();
        }
        row.reject(column, cause);
        return null;
    }

    private JsonNode parse(String text) {
        try {
            return reader.readTree(text);
        } catch (JsonProcessingException e) {
            return MissingNode.getInstance();
        }
    }

    private static boolean holdsTexts(JsonNode container) {
        return container.valueStream().allMatch(value -> value.isTextual() && StorableText.accepts(value.textValue()));
    }
}
