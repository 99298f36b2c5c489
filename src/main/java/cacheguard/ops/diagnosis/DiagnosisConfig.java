package cacheguard.ops.diagnosis;

import cacheguard.Service;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** Where the diagnosis draws its lines. Rates are for one instance, as a mean over 10 seconds. */
@ConfigMapping(prefix = Service.NAME + ".diagnosis")
interface DiagnosisConfig {

    /** From how many reads a second a stream of absent keys or misses counts at all. */
    @WithDefault("20")
    int minRate();

    /** From how many loads a second one key counts as a burden on the database. */
    @WithDefault("3")
    int hotKeyLoads();

    /** From which mean duration of its calls the database counts as slow. */
    @WithDefault("150ms")
    Duration slowDatabase();
}
