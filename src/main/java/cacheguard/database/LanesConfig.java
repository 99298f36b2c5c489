package cacheguard.database;

import cacheguard.Service;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefaults;
import io.smallrye.config.WithParentName;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The limits of each lane, under its name in lower case. What is left out follows from the pool's size. */
@ConfigMapping(prefix = Service.NAME + ".origin")
public interface LanesConfig {

    @WithParentName
    @WithDefaults
    Map<String, LaneConfig> lanes();

    interface LaneConfig {

        /** How many calls run at once. */
        OptionalInt connections();

        /** How many calls may wait for a connection. */
        OptionalInt queue();

        /** How many calls may start in one second. */
        OptionalInt rate();

        /** How long a call may take, waiting included. */
        Optional<Duration> timeout();
    }
}
