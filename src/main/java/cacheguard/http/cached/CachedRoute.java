package cacheguard.http.cached;

import cacheguard.cache.CacheReader;

/**
 * A path whose children are the keys of a cache.
 *
 * @param path below the API's root, such as {@code /products}
 * @param noun what a key stands for, as a 404 names it
 */
public record CachedRoute(String path, String noun, KeyFormat keys, CacheReader reader) {}
