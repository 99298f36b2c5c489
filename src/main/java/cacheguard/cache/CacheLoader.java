package cacheguard.cache;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads one domain from the database. Annotate it with {@link Guarded}.
 *
 * @param <V> kept as JSON, so Jackson must be able to write it and read it back
 */
public interface CacheLoader<K, V> {

    KeyFormat<K> keys();

    /**
     * Returns the values that exist among the keys, in one query if it can.
     *
     * <p>It runs in the load lane with a fresh Hibernate session, and needs no transaction. It must read the primary
     * database, never a replica or another cache: the result is taken to show every change committed before the call.
     * If values can be large, it should throw {@link TooLargeException} instead of reading more than a few megabytes.
     */
    Map<K, V> load(Set<K> keys);

    /** The keys of other domains whose rows went into this value. A change to one of them outdates the value too. */
    default List<Dependency> dependencies(V value) {
        return List.of();
    }
}
