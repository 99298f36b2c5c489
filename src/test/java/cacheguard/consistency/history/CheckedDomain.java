package cacheguard.consistency.history;

import com.fasterxml.jackson.databind.JsonNode;

/** A cached domain, in which the {@link HistoryChecker} stores a text and reads it back by its key. */
public interface CheckedDomain extends CheckedWrites {

    /** The text in a 200 answer. */
    String valueOf(JsonNode body);
}
