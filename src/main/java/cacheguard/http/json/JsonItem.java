package cacheguard.http.json;

import cacheguard.http.input.Bodies;
import cacheguard.http.problem.FieldError;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One element of a body {@code {"items": [...]}}. It stays bytes until it is read like a body of its own, so that its
 * faults are its own too, and a large body never becomes one tree.
 */
public final class JsonItem {

    private static final String ITEMS = "items";

    /** Skipping a long name or number is cheap. Nesting takes memory, so Jackson's limit on it stays. */
    private static final StreamReadConstraints FOR_SKIPPING = StreamReadConstraints.builder()
            .maxNumberLength(Integer.MAX_VALUE)
            .maxNameLength(Bodies.MAX_BYTES)
            .maxStringLength(Bodies.MAX_BYTES)
            .build();

    private final byte[] body;
    private final int from;
    private final int to;
    private final @Nullable String label;

    private JsonItem(byte[] body, int from, int to, @Nullable String label) {
        this.body = body;
        this.from = from;
        this.to = to;
        this.label = label;
    }

    /**
     * Finds the items, and checks no more of them than their syntax.
     *
     * @param labelField the field that tells the caller which item is meant
     */
    public static List<JsonItem> split(byte[] body, String labelField, int maxItems) {
        // A shared factory would keep the names that it has met.
        JsonFactory factory =
                JsonFactory.builder().streamReadConstraints(FOR_SKIPPING).build();
        try (JsonParser parser = factory.createParser(body)) {
            // Jackson counts bytes only in UTF-8.
            if (parser.nextToken() != JsonToken.START_OBJECT || offset(parser) < 0) {
                throw ProblemException.invalid(FieldError.BODY, "must be a JSON object in UTF-8");
            }
            List<JsonItem> items = null;
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (!name.equals(ITEMS) || items != null) {
                    throw ProblemException.invalid(FieldError.BODY, "must have items once, and no other field");
                }
                items = list(parser, body, labelField, maxItems);
            }
            if (items == null) {
                throw ProblemException.invalid(ITEMS, "must be a list");
            }
            if (parser.nextToken() != null) {
                throw ProblemException.invalid(FieldError.BODY, "must be one JSON object");
            }
            return items;
        } catch (IOException failure) {
            throw JsonErrors.unreadable(failure);
        }
    }

    /** Refuses what a single call would refuse in its body. */
    public ObjectNode parse(StrictJson json) {
        if (size() > Bodies.MAX_BYTES) {
            throw Bodies.tooLarge(Bodies.MAX_BYTES);
        }
        return (ObjectNode) json.parse(bytes());
    }

    /** Returns null unless the item has that field as text. */
    public @Nullable String label() {
        return label;
    }

    public int size() {
        return to - from;
    }

    public byte[] bytes() {
        return Arrays.copyOfRange(body, from, to);
    }

    private static List<JsonItem> list(JsonParser parser, byte[] body, String labelField, int maxItems)
            throws IOException {
        if (parser.nextToken() != JsonToken.START_ARRAY) {
            throw ProblemException.invalid(ITEMS, "must be a list");
        }
        List<JsonItem> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (items.size() == maxItems) {
                throw ProblemException.invalid(ITEMS, "must have at most " + maxItems + " items");
            }
            items.add(item(parser, body, labelField));
        }
        return items;
    }

    private static JsonItem item(JsonParser parser, byte[] body, String labelField) throws IOException {
        if (!parser.isExpectedStartObjectToken()) {
            parser.skipChildren();
            // No bytes are no object either.
            return new JsonItem(body, 0, 0, null);
        }
        int from = offset(parser);
        String label = null;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.VALUE_STRING && name.equals(labelField)) {
                label = parser.getText();
            }
            parser.skipChildren();
        }
        return new JsonItem(body, from, offset(parser) + 1, label);
    }

    private static int offset(JsonParser parser) {
        return (int) parser.currentTokenLocation().getByteOffset();
    }
}
