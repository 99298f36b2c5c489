package cacheguard.cache;

import java.util.Set;

/** The cache of every domain that has a {@link CacheLoader}. */
public interface Caches {

    /** Throws {@link IllegalArgumentException} for a domain without a loader. */
    GuardedCache get(String domain);

    Set<String> domains();
}
