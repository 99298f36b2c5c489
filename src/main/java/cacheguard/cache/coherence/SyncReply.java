package cacheguard.cache.coherence;

import java.util.Map;
import java.util.UUID;

/**
 * What the database answers to a sync.
 *
 * @param lastPosition the newest position issued
 * @param backlog whether committed changes are still waiting for a position
 * @param settled false for one lease after a restore, while forgotten leases may still run
 * @param others every other lease holder, with the position it last reported
 * @param epoch names this database since all its copies were last outdated
 * @param clockNanos the database's time, by which it judged the leases
 */
record SyncReply(
        long lastPosition, boolean backlog, boolean settled, Map<UUID, Long> others, String epoch, long clockNanos) {

    SyncReply unsettled() {
        return new SyncReply(lastPosition, backlog, false, others, epoch, clockNanos);
    }
}
