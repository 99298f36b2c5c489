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
 */
record SyncReply(long lastPosition, boolean backlog, boolean settled, Map<UUID, Long> others) {}
