package cacheguard.cache.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.tuple;

import cacheguard.Service;
import cacheguard.cache.strategy.Strategy;
import com.google.common.collect.Maps;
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
import java.util.stream.Stream;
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

        assertThatNoException()
                .isThrownBy(() -> new Rulebook(
                        Maps.toMap(shipped.domains().keySet(), name -> Strategy.BLOOM_FILTER), shipped, 224 * MIB));
    }

    @Test
    void eachStrategyIsAPresetThatASettingOverrides() {
        CachesConfig config = settings.withDefaultValue(Service.NAME + ".caches.own.serve-stale", "false")
                .build()
                .getConfigMapping(CachesConfig.class);
        Rulebook rules = new Rulebook(
                Map.of(
                        "hot",
                        Strategy.LOGICAL_EXPIRY,
                        "own",
                        Strategy.LOGICAL_EXPIRY,
                        "guessed",
                        Strategy.BLOOM_FILTER,
                        "brief",
                        Strategy.CACHE_ASIDE,
                        "small",
                        Strategy.BROADCAST),
                config,
                256 * MIB);

        assertThat(Stream.of("hot", "own", "guessed", "brief", "small").map(rules::of))
                .extracting(
                        PolicyRules::protocol,
                        own -> own.configured().logicalExpiry(),
                        own -> own.configured().serveStale(),
                        own -> own.configured().l2(),
                        own -> own.configured().l1Ttl().toMinutes(),
                        own -> own.configured().l2Ttl().toSeconds(),
                        own -> own.configured().preload())
                .containsExactly(
                        tuple(Protocol.STAMPED, true, true, true, 5L, 3600L, 10_000),
                        tuple(Protocol.STAMPED, true, false, true, 5L, 3600L, 10_000),
                        tuple(Protocol.STAMPED, false, false, true, 5L, 3600L, 0),
                        tuple(Protocol.SHORT_LIVED, false, false, true, 5L, 1L, 0),
                        tuple(Protocol.STAMPED, false, true, false, 60L, 3600L, 1000));
    }

    @Test
    void theL1sOfStampedDomainsShareHalfOfTheHeap() {
        CachesConfig config = settings.withDefaultValues(Map.of(
                        Service.NAME + ".caches.large.l1-size", "112M",
                        Service.NAME + ".caches.brief.strategy", "short-lived",
                        Service.NAME + ".caches.brief.l2-ttl", "1s"))
                .build()
                .getConfigMapping(CachesConfig.class);
        Map<String, Strategy> domains = Maps.toMap(List.of("large", "brief", "plain"), name -> Strategy.BLOOM_FILTER);

        assertThatNoException().isThrownBy(() -> new Rulebook(domains, config, 256 * MIB));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Rulebook(domains, config, 256 * MIB - 2))
                .withMessage(Service.NAME
                        + ".caches.*.l1-size must add up to at most 134217727 bytes over all domains, which is"
                        + " half of the heap, not to 134217728: {large=117440512, plain=16777216}");
    }
}
