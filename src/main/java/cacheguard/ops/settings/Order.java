package cacheguard.ops.settings;

import java.time.OffsetDateTime;
import java.util.List;

/**
 * Work that every running instance does once.
 *
 * @param keys what to preload, or none for the pinned and the most read
 */
public record Order(OffsetDateTime at, String domain, Task task, List<String> keys) {

    public enum Task {
        PRELOAD,
        REBUILD_FILTER
    }
}
