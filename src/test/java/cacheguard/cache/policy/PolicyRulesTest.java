package cacheguard.cache.policy;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.probe.ProbeFixture;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;

@QuarkusTest
class PolicyRulesTest extends ProbeFixture {

    @Test
    void theKeysOfAPreloadMustFitTheHeap() {
        CachePolicy configured = stamped().domain().policy();
        CachePolicy million = stamped("preload=1000000").domain().policy();
        PolicyRules smallHeap = new PolicyRules(Protocol.STAMPED, configured, 256L << 20);
        PolicyRules largeHeap = new PolicyRules(Protocol.STAMPED, configured, 2L << 30);

        assertThat(smallHeap.check(million).map(PolicyRules.Violation::field)).contains("preload");
        assertThat(largeHeap.check(million)).isEmpty();
    }
}
