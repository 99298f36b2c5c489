package cacheguard.ops.clients;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A client that reads absent keys or is blocked. The rates are estimates for this instance over the last 10 seconds.
 *
 * @param client an address, a blocked range, or a token's subject
 * @param notFoundPerSecond reads answered with 404, counted by address
 * @param emptyLoadsPerSecond reads that reached the database and found nothing
 */
record ClientReport(
        String client,
        double notFoundPerSecond,
        double emptyLoadsPerSecond,
        @Nullable Instant blockedUntil) {}
