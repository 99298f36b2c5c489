package cacheguard.ops.checklist;

import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import io.agroal.api.AgroalDataSource;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;

/** Inspects this instance's limits, and its links to the database and the other instances. */
@Singleton
record InstanceChecks(DatabaseGuard database, CacheAdmin caches, AgroalDataSource pool) {

    List<Check> inspect() {
        boolean reachable = caches.sync().databaseReachable();
        boolean broadcast = caches.sync().broadcastWorking();
        return List.of(
                Check.of(
                        "database-reachable",
                        null,
                        reachable,
                        reachable ? "The last sync succeeded." : "The last sync failed."),
                Check.of(
                        "broadcast-working",
                        null,
                        broadcast,
                        "This instance is " + (broadcast ? "" : "not ") + "subscribed in Redis."),
                guardWithinPool());
    }

    /** Bulk work has a pool of its own. */
    private Check guardWithinPool() {
        int poolSize = pool.getConfiguration().connectionPoolConfiguration().maxSize();
        int connections = Stream.of(Lane.values())
                .filter(lane -> lane != Lane.BULK)
                .mapToInt(lane -> database.limits(lane).connections())
                .sum();
        return Check.of(
                "guard-within-pool",
                null,
                connections <= poolSize,
                "The lanes may take " + connections + " connections from a pool of " + poolSize + ".");
    }
}
