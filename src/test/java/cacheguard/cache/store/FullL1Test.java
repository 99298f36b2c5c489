package cacheguard.cache.store;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.cache.probe.Probe;
import cacheguard.cache.probe.ProbeFixture;
import cacheguard.cache.strategy.StampedCache;
import io.quarkus.test.junit.QuarkusTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class FullL1Test extends ProbeFixture {

    @Test
    void takesAKeyOnItsSecondRead() {
        Probe<StampedCache> probe = full("l2=true");

        probe.read(key);
        awaitRedis();

        assertThat(probe.answer(key).source()).isEqualTo(Source.L2);
        assertThat(probe.answer(key).source()).isEqualTo(Source.L1);
    }

    @Test
    void takesAPreloadedKeyAtOnce() {
        Probe<StampedCache> probe = full("l2=true");

        probe.cache().warm(key).join();

        assertThat(probe.answer(key).source()).isEqualTo(Source.L1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"l2=false", "max-entry-size=2"})
    void takesAtOnceWhatRedisWillNotHold(String setting) {
        Probe<StampedCache> probe = full(setting);

        probe.read(key);

        assertThat(probe.answer(key).source()).isEqualTo(Source.L1);
    }

    /** Overfills L1 with copies smaller than the key's, so that it has no room for that. */
    private Probe<StampedCache> full(String setting) {
        write(key, "one");
        Probe<StampedCache> probe = stamped("l1-size=1M", setting);
        Copy small = new Copy(new Document(new byte[1]), 0, clock.millis() + 60_000, Source.DATABASE);
        IntStream.range(0, 4000).forEach(i -> probe.cache().stores().l1().put("k" + i, small));
        return probe;
    }
}
