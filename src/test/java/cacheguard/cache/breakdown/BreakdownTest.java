package cacheguard.cache.breakdown;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.async.Futures;
import cacheguard.cache.Source;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.probe.Probe;
import cacheguard.cache.probe.ProbeFixture;
import cacheguard.cache.probe.ProbeLoader.Barrier;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.StampedCache;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class BreakdownTest extends ProbeFixture {

    @ParameterizedTest
    @ValueSource(strings = {"l2=true", "l2=false"})
    void aThousandConcurrentReadsOfAColdKeyCostOneLoad(String redis) {
        write(key, "one");
        Probe<StampedCache> probe = stamped(redis);
        Barrier load = probe.loader().holdNextLoad(key);

        List<CompletableFuture<Copy>> reads = probe.begin(key, 1000);
        load.awaitLoad();
        load.open();

        assertThat(Futures.all(reads).join()).extracting(Probe::value).containsOnly("one");
        assertThat(probe.total(CacheEvent.LOADS)).isOne();
    }

    @Test
    void anOldCopyIsAnsweredAtOnceWhileOneRefreshRuns() {
        write(key, "one");
        Probe<StampedCache> probe = stamped("logical-expiry=true");
        probe.read(key);
        awaitRedis();
        pass(Duration.ofHours(2));
        Barrier refresh = probe.loader().holdNextLoad(key);

        assertThat(probe.answer(key).source()).isEqualTo(Source.L2);
        refresh.awaitLoad();
        assertThat(Futures.all(probe.begin(key, 100)).join())
                .extracting(Copy::source)
                .containsOnly(Source.L1);
        refresh.open();
        awaitRedis();

        Probe<StampedCache> other = stamped("logical-expiry=true");
        assertThat(other.answer(key).source()).isEqualTo(Source.L2);
        assertThat(other.total(CacheEvent.REFRESHES)).isZero();
        assertThat(probe.total(CacheEvent.LOADS)).isEqualTo(2);
    }

    @Test
    void withoutLogicalExpiryAnOldCopyIsLoadedAgain() {
        write(key, "one");
        Probe<StampedCache> probe = stamped();
        probe.read(key);
        awaitRedis();

        pass(Duration.ofMinutes(6));
        assertThat(probe.answer(key).source()).isEqualTo(Source.L2);
        pass(Duration.ofHours(1));
        assertThat(probe.answer(key).source()).isEqualTo(Source.DATABASE);
    }

    @Test
    void anInstanceThatLosesTheLockTakesTheWinnersCopy() {
        write(key, "one");
        Probe<StampedCache> winner = stamped();
        Probe<StampedCache> loser = stamped("lock-wait=60s");
        Barrier load = winner.loader().holdNextLoad(key);
        winner.begin(key);
        load.awaitLoad();
        // Only the winner may free the lock, however long the next steps take.
        redis("PERSIST", lockKey());

        CompletableFuture<Copy> waiting = loser.begin(key);
        eventually("the loser waits").until(() -> loser.total(CacheEvent.LOCK_WAITS) == 1);
        load.open();

        assertThat(waiting.join().source()).isEqualTo(Source.L2);
        assertThat(loser.total(CacheEvent.LOADS)).isZero();
    }

    @Test
    void aLockWhoseHolderDiedDelaysAReadByTheBoundedWaitAndIsLeftAlone() {
        write(key, "one");
        String lock = lockKey();
        redis("SET", lock, "dead");
        Probe<StampedCache> probe = stamped("lock-wait=20ms");

        assertThat(probe.read(key)).isEqualTo("one");

        assertThat(probe.total(CacheEvent.LOCK_TIMEOUTS)).isOne();
        eventually("the copy is shared").until(() -> redis("EXISTS", redisKey()).equals("1"));
        assertThat(redis("GET", lock)).isEqualTo("dead");
    }

    @Test
    void aStalledLoadHoldsUpNoOtherKey() {
        write(key + "-other", "other");
        Probe<StampedCache> probe = stamped();
        Barrier stalled = probe.loader().holdNextLoad(key);
        CompletableFuture<Copy> slow = probe.begin(key);
        stalled.awaitLoad();

        assertThat(probe.read(key + "-other")).isEqualTo("other");
        assertThat(slow).isNotDone();
        stalled.open();
    }

    @Test
    void theFirstReadAfterAFailedLoadSucceeds() {
        write(key, "one");
        Probe<StampedCache> probe = stamped();
        probe.loader().holdNextLoad(key).opened().completeExceptionally(new IllegalStateException("lost"));

        assertThatThrownBy(() -> probe.read(key)).hasRootCauseMessage("lost");

        assertThat(probe.read(key)).isEqualTo("one");
        assertThat(probe.total(CacheEvent.LOCK_TIMEOUTS)).isZero();
    }
}
