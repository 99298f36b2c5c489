package cacheguard.cache;

import cacheguard.UnavailableException;
import io.smallrye.mutiny.Uni;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The cache of one domain, with every defence that its policy turns on. Inject it with the types of its loader.
 *
 * <p>A read shows every answered write, unless the domain serves stale copies and the database is out of reach. It
 * fails with {@link UnavailableException} when it needs a database that is down or at its limit.
 */
public interface GuardedCache<K, V> {

    /** Blocks. */
    default Optional<V> get(K key) {
        return getAsync(key).await().indefinitely();
    }

    /** Blocks. */
    default Map<K, V> getAll(Collection<K> keys) {
        return getAllAsync(keys).await().indefinitely();
    }

    default Uni<Optional<V>> getAsync(K key) {
        return getAllAsync(List.of(key)).map(found -> Optional.ofNullable(found.get(key)));
    }

    /** Gives the values that exist, in the order asked. Reads that wait at the same moment share their trips. */
    Uni<Map<K, V>> getAllAsync(Collection<K> keys);

    /**
     * Reads a key as the current request spells it, for a resource to return. The response is a 200 with the cached
     * bytes, a 304, a 404, or a 400 for a key of the wrong format. An absent key counts against the caller.
     */
    Uni<Answer<V>> answer(String key);

    /** As {@link #answer}, for a list of keys with commas between. */
    Uni<Answer<Batch<K, V>>> answerAll(@Nullable String keys);

    /** Drops these keys on every instance. Only cache-aside needs this, after each commit, and there it never fails. */
    Uni<Void> evict(Collection<K> keys);
}
