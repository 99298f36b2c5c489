package cacheguard.database;

import java.time.Duration;

/**
 * What one lane may ask of the database.
 *
 * @param rate calls in a second
 */
public record LaneLimits(int connections, int queue, int rate, Duration timeout) {

    static LaneLimits of(Lane lane, LanesConfig.LaneConfig config, int poolSize) {
        LaneLimits defaults = switch (lane) {
            case LOAD -> share(poolSize, 30, 700, Duration.ofSeconds(2));
            case SEARCH -> share(poolSize, 20, 500, Duration.ofSeconds(3));
            case WRITE, CRITICAL -> share(poolSize, 20, 1050, Duration.ofSeconds(8));
            case ADMIN -> share(poolSize, 10, 100, Duration.ofSeconds(8));
            case BULK -> new LaneLimits(2, 8, 100, Duration.ofDays(1));
        };
        return new LaneLimits(
                config.connections().orElse(defaults.connections),
                config.queue().orElse(defaults.queue),
                config.rate().orElse(defaults.rate),
                config.timeout().orElse(defaults.timeout));
    }

    private static LaneLimits share(int poolSize, int percent, int ratePerConnection, Duration timeout) {
        int connections = Math.max(1, poolSize * percent / 100);
        return new LaneLimits(connections, 64 * connections, ratePerConnection * connections, timeout);
    }
}
