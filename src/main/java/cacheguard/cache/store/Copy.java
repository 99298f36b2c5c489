package cacheguard.cache.store;

import cacheguard.cache.Document;
import org.jspecify.annotations.Nullable;

/**
 * What one load found for one key.
 *
 * @param document the value, or null for a null marker
 * @param stamp the log position known before the load began
 * @param freshUntil milliseconds since the epoch
 */
public record Copy(@Nullable Document document, long stamp, long freshUntil) {

    public boolean freshAt(long millis) {
        return millis < freshUntil;
    }
}
