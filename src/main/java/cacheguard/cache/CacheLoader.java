package cacheguard.cache;

import java.util.Map;
import java.util.Set;

/**
 * Reads one domain from the database. Declaring a loader as a bean gives the domain its cache.
 *
 * @param <V> what the API returns for a key; the cache keeps it as JSON
 */
public interface CacheLoader<V> {

    /** Names the domain in the configuration, the change log and the metrics. */
    String domain();

    /**
     * Returns the values that exist among the keys, in one query if it can.
     *
     * <p>Runs on a worker thread, and must read from the primary in a snapshot of its own: an older one would get a
     * stamp that it has not earned. {@code @ActivateRequestContext} gives Panache a fresh session, without the trip
     * that a commit costs.
     */
    Map<String, V> load(Set<String> keys);
}
