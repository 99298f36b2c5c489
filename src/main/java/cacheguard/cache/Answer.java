package cacheguard.cache;

import org.jspecify.annotations.Nullable;

/**
 * The result of a cached read.
 *
 * @param document the value, or null when the key does not exist
 * @param source where the answer came from
 */
public record Answer(@Nullable Document document, Source source) {}
