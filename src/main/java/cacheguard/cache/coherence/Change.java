package cacheguard.cache.coherence;

import org.jspecify.annotations.Nullable;

/**
 * One entry of the change log.
 *
 * @param key the key that changed, or null for the whole domain
 * @param adds whether a key may have come into being
 */
public record Change(long position, String domain, @Nullable String key, boolean adds) {

    public static final String EVERY_DOMAIN = "*";

    public boolean concerns(String name) {
        return domain.equals(name) || domain.equals(EVERY_DOMAIN);
    }
}
