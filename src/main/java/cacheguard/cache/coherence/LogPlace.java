package cacheguard.cache.coherence;

import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.validation.constraints.NotNull;

/** A position that means the same on every instance. In another epoch, the log may have another history up to it. */
@RegisterForReflection
public record LogPlace(@NotNull String epoch, long position) {

    public LogPlace at(long other) {
        return new LogPlace(epoch, other);
    }

    /** Whether the log came by the other place on its way here. */
    public boolean covers(LogPlace other) {
        return epoch.equals(other.epoch) && position >= other.position;
    }
}
