package cacheguard.cache.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KeySamplerTest {

    private final KeySampler sampler = new KeySampler();

    @Test
    void lightTrafficIsCountedExactly() {
        Stream.of("a", "b", "a").forEach(sampler::offer);

        assertThat(sampler.drain()).isEqualTo(new Tally(3, Map.of("a", 2L, "b", 1L)));
        assertThat(sampler.drain()).isEqualTo(Tally.EMPTY);
    }

    /** The margins are over ten standard deviations wide. */
    @Test
    void heavyTrafficIsEstimatedFromAFewSamples() {
        Tally sum = Tally.EMPTY;
        for (int second = 0; second < 20; second++) {
            IntStream.range(0, 100_000).forEach(n -> sampler.offer(n % 2 == 0 ? "hot" : "cold" + n));
            Tally slice = sampler.drain();
            assertThat(slice.counts()).hasSizeLessThan(1100);
            sum = sum.plus(slice);
        }

        assertThat(sum.top(1)).containsExactly("hot");
        assertThat(sum.total()).isCloseTo(2_000_000L, withinPercentage(15));
        assertThat(sum.of("hot")).isCloseTo(1_000_000L, withinPercentage(20));
    }

    @Test
    void aWindowForgetsWhatIsOlderThanTenSeconds() {
        Window<Integer> window = new Window<>();
        IntStream.range(0, 15).forEach(second -> window.add(TimeUnit.SECONDS.toNanos(second), second));

        assertThat(window.add(TimeUnit.SECONDS.toNanos(15), 15))
                .hasSize(10)
                .startsWith(6)
                .endsWith(15);
    }
}
