package cacheguard.cache.policy;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import cacheguard.Service;
import io.quarkus.runtime.configuration.DurationConverter;
import io.quarkus.runtime.configuration.MemorySize;
import io.quarkus.runtime.configuration.MemorySizeConverter;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RulebookTest {

    private static final long MIB = 1 << 20;

    private final SmallRyeConfigBuilder settings = new SmallRyeConfigBuilder()
            .withConverter(MemorySize.class, 200, new MemorySizeConverter())
            .withConverter(Duration.class, 200, new DurationConverter())
            .withMapping(CachesConfig.class);

    /** A collector that keeps a survivor space empty reports less than -Xmx256m. */
    @Test
    void theShippedSettingsStartInASmallHeap() throws IOException {
        Path properties = Path.of("src/main/resources/application.properties");
        CachesConfig shipped = settings.withSources(
                        new PropertiesConfigSource(properties.toUri().toURL()))
                .build()
                .getConfigMapping(CachesConfig.class);

        assertThatNoException().isThrownBy(() -> new Rulebook(shipped.domains().keySet(), shipped, 224 * MIB));
    }

    @Test
    void theL1sOfStampedDomainsShareHalfOfTheHeap() {
        CachesConfig config = settings.withDefaultValues(Map.of(
                        Service.NAME + ".caches.large.l1-size", "112M",
                        Service.NAME + ".caches.brief.strategy", "short-lived",
                        Service.NAME + ".caches.brief.l2-ttl", "1s"))
                .build()
                .getConfigMapping(CachesConfig.class);
        List<String> domains = List.of("large", "brief", "plain");

        assertThatNoException().isThrownBy(() -> new Rulebook(domains, config, 256 * MIB));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Rulebook(domains, config, 256 * MIB - 2))
                .withMessage(Service.NAME
                        + ".caches.*.l1-size must add up to at most 134217727 bytes over all domains, which is"
                        + " half of the heap, not to 134217728: {large=117440512, plain=16777216}");
    }
}
