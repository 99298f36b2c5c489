package cacheguard.database;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LaneLimitsTest {

    private static final int DOCUMENTED_POOL_SIZE = 20;

    private record Settings(OptionalInt connections, OptionalInt queue, OptionalInt rate, Optional<Duration> timeout)
            implements LanesConfig.LaneConfig {}

    @ParameterizedTest
    @EnumSource(Lane.class)
    void theConfigurationPageGivesTheDefaults(Lane lane) {
        Settings none = new Settings(OptionalInt.empty(), OptionalInt.empty(), OptionalInt.empty(), Optional.empty());
        LaneLimits limits = LaneLimits.of(lane, none, DOCUMENTED_POOL_SIZE);

        assertThat(Path.of("docs/configuration.md"))
                .content()
                .contains("| `%s` | %s | %s | %s | %s |"
                        .formatted(
                                lane.name().toLowerCase(Locale.ROOT),
                                limits.connections(),
                                limits.queue(),
                                limits.rate(),
                                limits.timeout().toString().substring(2).toLowerCase(Locale.ROOT)));
    }
}
