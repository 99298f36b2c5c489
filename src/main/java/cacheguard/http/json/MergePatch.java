package cacheguard.http.json;

import cacheguard.http.problem.FieldError;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON merge patch (RFC 7396): objects merge, null removes, and anything else replaces. */
@Singleton
public record MergePatch(StrictJson json) {

    public static final String MEDIA_TYPE = "application/merge-patch+json";

    /** Returns the patched value, which has passed the same checks as a whole body would. */
    public <T> T apply(T current, @Nullable JsonNode patch, Class<T> type) {
        if (patch == null) {
            throw ProblemException.invalid(FieldError.BODY, "must be a JSON object");
        }
        return json.bindValid(merge(json.toTree(current), patch), type);
    }

    /** Returns the patched tree, unchecked. It may change the target. */
    public static JsonNode merge(JsonNode target, JsonNode patch) {
        if (!patch.isObject()) {
            return patch;
        }
        ObjectNode merged = target instanceof ObjectNode object ? object : JsonNodeFactory.instance.objectNode();
        for (Map.Entry<String, JsonNode> member : patch.properties()) {
            if (member.getValue().isNull()) {
                merged.remove(member.getKey());
            } else {
                merged.set(member.getKey(), merge(merged.path(member.getKey()), member.getValue()));
            }
        }
        return merged;
    }
}
