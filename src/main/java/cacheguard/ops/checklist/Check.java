package cacheguard.ops.checklist;

import cacheguard.UnavailableException;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * One item of the checklist.
 *
 * @param cache null if it concerns the whole deployment
 * @param detail what was found, and what is wanted
 */
record Check(String name, @Nullable String cache, Status status, String detail) {

    enum Status {
        @JsonProperty("pass")
        PASS,
        @JsonProperty("fail")
        FAIL,
        /** It could not be inspected. */
        @JsonProperty("unknown")
        UNKNOWN
    }

    static Check of(String name, @Nullable String cache, boolean passed, String detail) {
        return new Check(name, cache, passed ? Status.PASS : Status.FAIL, detail);
    }

    static Check unknown(String name, @Nullable String cache, UnavailableException cause) {
        return new Check(name, cache, Status.UNKNOWN, String.valueOf(cause.getMessage()));
    }
}
