package cacheguard.cache.penetration;

import cacheguard.Service;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** The limit on each client's reads that reach the database and find nothing. */
@ConfigMapping(prefix = Service.NAME + ".client-limit")
public interface ClientLimitConfig {

    /** How many such reads a client gets in one window, over all instances. */
    @WithDefault("1000")
    int emptyReads();

    /** How long a window lasts. A client over the limit gets only cached answers for the rest of it. */
    @WithDefault("10s")
    Duration window();
}
