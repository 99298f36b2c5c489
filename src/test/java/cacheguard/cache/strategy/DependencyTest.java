package cacheguard.cache.strategy;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.UnavailableException;
import cacheguard.cache.Source;
import cacheguard.cache.avalanche.StaleAnswers;
import cacheguard.cache.probe.Probe;
import cacheguard.cache.probe.ProbeFixture;
import cacheguard.cache.probe.ProbeLoader;
import cacheguard.cache.store.Copy;
import io.quarkus.test.junit.QuarkusTest;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** A value that is made from another key's row is outdated by that row, wherever its copy is. */
@QuarkusTest
class DependencyTest extends ProbeFixture {

    @Test
    void aChangeToTheOtherKeyOutdatesBothTiers() {
        write(key, "@" + other());
        Probe<StampedCache> probe = stamped();
        probe.read(key);
        awaitRedis();
        write(key + "-unrelated", "x");
        assertThat(probe.answer(key).source()).isEqualTo(Source.L1);
        assertThat(stamped().answer(key).source()).isEqualTo(Source.L2);

        write(other(), "changed");

        assertThat(probe.cache().peek(key)).isNull();
        assertThat(stamped().answer(key).source()).isEqualTo(Source.DATABASE);
        awaitRedis();
        assertThat(probe.answer(key).source()).isEqualTo(Source.L2);
    }

    @Test
    void aLoadUnderWayDuringThatChangeDoesNotServeALaterRead() {
        write(key, "@" + other());
        Probe<StampedCache> probe = stamped("l2=false");
        ProbeLoader.Barrier load = probe.loader().holdNextLoad(key);
        probe.begin(key);
        load.awaitLoad();
        write(other(), "changed");

        CompletableFuture<Copy> later = probe.begin(key);
        load.open();

        assertThat(later.join().stamp())
                .isGreaterThanOrEqualTo(probe.cache().stores().changes().lastChange(other()));
    }

    @Test
    void aCopyThatTheChangeOutdatedIsNotEvenServedStale() {
        write(key, "@" + other());
        Probe<StampedCache> probe = stamped("serve-stale=true");
        Copy before = probe.answer(key);
        StaleAnswers stale = new StaleAnswers(probe.cache().stores());

        write(other(), "changed");

        assertThatThrownBy(stale.withoutLease(key, (demand, refusal) -> completedFuture(before))::join)
                .hasCauseInstanceOf(UnavailableException.class);
    }

    private String other() {
        return key + "-other";
    }
}
