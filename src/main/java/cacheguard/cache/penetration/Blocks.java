package cacheguard.cache.penetration;

import cacheguard.async.Time;
import com.google.common.collect.Maps;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The clients that operators have blocked. */
public final class Blocks {

    private final Time time;
    private volatile Map<String, Instant> ends = Map.of();
    private volatile long lastEnd;

    Blocks(Time time) {
        this.time = time;
    }

    /** Takes each blocked client with the end of its block. */
    public void replace(Map<String, Instant> blocks) {
        ends = Map.copyOf(blocks);
        lastEnd =
                blocks.values().stream().mapToLong(Instant::toEpochMilli).max().orElse(0);
    }

    /** Cheap enough for every request. */
    public boolean any() {
        return lastEnd != 0 && lastEnd > time.millis();
    }

    /** Returns how long the client is still blocked, or null if it is not. */
    public @Nullable Duration blockedFor(String client) {
        Instant end = ends.get(client);
        long left = end == null ? 0 : end.toEpochMilli() - time.millis();
        return left > 0 ? Duration.ofMillis(left) : null;
    }

    public Map<String, Instant> inForce() {
        return Map.copyOf(Maps.filterValues(ends, end -> end.toEpochMilli() > time.millis()));
    }
}
