package cacheguard.consistency.history;

import cacheguard.support.Call;
import com.fasterxml.jackson.databind.JsonNode;

/** How the {@link HistoryChecker} stores a text under a key. */
public interface CheckedWrites {

    /** Where a key is read and deleted, such as {@code /users/ada}. */
    String path(String key);

    Call update(String key, String value);

    default Call create(String name, String value) {
        return update(name, value);
    }

    default Call delete(String key) {
        return Call.delete(path(key));
    }

    /** The key that a create gave, where the service chooses it. */
    default String createdKey(String name, JsonNode created) {
        return name;
    }

    /** A guess at the key that the next create will give, so that its absence is cached first. */
    default String likelyKey(String name) {
        return name;
    }
}
