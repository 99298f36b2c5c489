package cacheguard.cache.store;

import cacheguard.cache.Dependency;
import cacheguard.cache.Document;
import cacheguard.cache.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one load found for one key.
 *
 * @param document the value, or null for a key that does not exist
 * @param stamp the log position known before the load began
 * @param freshUntil milliseconds since the epoch
 * @param source where this read found it
 */
public record Copy(@Nullable Document document, long stamp, long freshUntil, Source source) {

    /** A result that is only handed to its reader, and never kept. */
    public static Copy unstamped(@Nullable Document document, Source source) {
        return new Copy(document, 0, Long.MAX_VALUE, source);
    }

    public Copy from(Source other) {
        return new Copy(document, stamp, freshUntil, other);
    }

    public boolean freshAt(long millis) {
        return millis < freshUntil;
    }

    public int bytes() {
        return document == null ? 0 : document.json().length;
    }

    public List<Dependency> dependencies() {
        return document == null ? List.of() : document.dependencies();
    }
}
