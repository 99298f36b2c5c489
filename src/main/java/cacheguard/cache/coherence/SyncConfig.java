package cacheguard.cache.coherence;

import cacheguard.Service;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** How instances follow the change log. */
@ConfigMapping(prefix = Service.NAME + ".sync")
public interface SyncConfig {

    /** How often an instance asks the database for changes. */
    @WithDefault("200ms")
    Duration interval();

    /** How long an instance trusts its copies after a sync. It must be the same on every instance. */
    @WithDefault("1s")
    Duration lease();

    /** How long changes stay in the log. A starting instance cannot use copies in Redis that are older. */
    @WithDefault("24h")
    Duration retention();

    /** The size of the table of last changes. Keys that share a slot cost each other a reload. */
    @WithDefault("1048576")
    int slots();
}
