package cacheguard.ops.diagnosis;

import java.time.Duration;

/**
 * How Redis and PostgreSQL treated this instance over the window.
 *
 * @param redisLost whether its breaker was open at any time
 * @param databaseLost whether a sync failed at any time
 * @param syncDelay how much longer than its interval the sync lagged, on average
 * @param refusals calls that the database guard refused or gave up on
 * @param slowestLane the longest mean duration of a call, among the lanes that were busy
 */
record Servers(
        boolean redisLost,
        long redisFailures,
        boolean databaseLost,
        Duration syncDelay,
        long refusals,
        Duration slowestLane) {}
