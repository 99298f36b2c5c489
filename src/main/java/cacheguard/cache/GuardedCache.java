package cacheguard.cache;

import io.smallrye.mutiny.Uni;
import java.util.Collection;

/** The cache of one domain, with every defence that its policy turns on. */
public interface GuardedCache extends CacheReader {

    /**
     * Drops the copies of these keys on every instance.
     *
     * <p>A short-lived domain calls this after each commit, and there it never fails. A domain under the change log
     * needs no call, since its triggers do the same.
     */
    Uni<Void> evict(Collection<String> keys);
}
