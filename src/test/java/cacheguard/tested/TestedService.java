package cacheguard.tested;

import cacheguard.consistency.history.ListedDomain;
import cacheguard.support.ServiceProcess;
import java.util.List;
import java.util.Random;

/**
 * All that the fault scenarios and the drills know of your service. Name your implementation in {@code
 * src/test/resources/META-INF/services/cacheguard.tested.TestedService}.
 */
public interface TestedService {

    /**
     * A key that everybody reads, in a {@code LOGICAL_EXPIRY} domain of its own that loads from the {@link #hot()} table.
     *
     * @param insert SQL that makes the key exist. It runs once on each database.
     */
    record CrowdedKey(String domain, String path, String insert) {}

    /** The domains that the history checker writes and reads. */
    List<TestedDomain> domains();

    /** The lists that it reads too, if any promise to show every answered write. */
    default List<ListedDomain> listed() {
        return List.of();
    }

    /** One of them with {@code LOGICAL_EXPIRY} and a preload of at least 2,000 keys, which anybody may read. */
    TestedDomain hot();

    /** One of them, or the same, that uses Redis and both Bloom filters, and whose keys the writer chooses. */
    TestedDomain named();

    CrowdedKey crowded();

    /** The path of a list or a search that queries the {@link #hot()} table each time. */
    String uncachedPath(Random random);

    /** Tries whatever else must work without Redis, or after an outage, given a new key of the {@link #hot()} domain. */
    default void assertTheRestWorks(ServiceProcess instance, String key) {}
}
