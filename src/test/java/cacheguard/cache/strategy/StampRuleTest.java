package cacheguard.cache.strategy;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.cache.probe.Probe;
import cacheguard.cache.probe.ProbeFixture;
import cacheguard.cache.probe.ProbeLoader.Barrier;
import cacheguard.cache.store.Copy;
import io.quarkus.test.junit.QuarkusTest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class StampRuleTest extends ProbeFixture {

    @Test
    void aLoadUnderWayDuringAWriteIsNeitherJoinedNorKept() {
        write(key, "old");
        Probe<StampedCache> probe = stamped("lock-wait=20ms");
        Barrier load = probe.loader().holdNextLoad(key);
        CompletableFuture<Copy> early = probe.begin(key);
        load.awaitLoad();

        write(key, "new");
        assertThat(probe.read(key)).isEqualTo("new");
        load.open();

        assertThat(Probe.value(early.join())).isEqualTo("old");
        awaitRedis();
        assertThat(probe.answer(key).source()).isEqualTo(Source.L1);
        assertThat(probe.read(key)).isEqualTo("new");
        Copy elsewhere = stamped().answer(key);
        assertThat(Probe.value(elsewhere)).isEqualTo("new");
        assertThat(elsewhere.source()).as("L2 kept the higher stamp").isEqualTo(Source.L2);
    }

    @Test
    void aRefreshUnderWayDuringAWriteIsNotKept() {
        write(key, "old");
        Probe<StampedCache> probe = stamped("logical-expiry=true");
        probe.read(key);
        awaitRedis();
        pass(Duration.ofHours(2));
        Barrier refresh = probe.loader().holdNextLoad(key);
        probe.read(key);
        refresh.awaitLoad();

        write(key, "new");
        refresh.open();
        awaitRedis();

        assertThat(probe.read(key)).isEqualTo("new");
    }

    @Test
    void aCopyTakenFromRedisKeepsItsStamp() {
        write(key, "old");
        stamped().read(key);
        awaitRedis();
        Probe<StampedCache> probe = stamped();
        assertThat(probe.answer(key).source()).isEqualTo(Source.L2);
        long stamp = probe.cache().stores().l1().get(key, 0).copy().stamp();

        write(key, "new");

        assertThat(stamp).isLessThan(probe.cache().stores().changes().lastChange(key));
        assertThat(probe.read(key)).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLargeCopyIsSharedToo(boolean lockLooks) {
        String large = "x".repeat(Document.LARGE);
        write(key, large);
        stamped().read(key);
        awaitRedis();
        Probe<StampedCache> probe = stamped("filter=" + lockLooks);
        probe.cache().stores().localFilter().maintain();

        assertThat(probe.answer(key)).returns(Source.L2, Copy::source).returns(large, Probe::value);
    }

    @Test
    void aCopyThatRedisBringsBackIsNotServed() {
        write(key, "old");
        stamped().read(key);
        awaitRedis();
        redis("COPY", redisKey(), key);
        write(key, "new");
        stamped().read(key);
        awaitRedis();

        redis("RENAME", key, redisKey());

        assertThat(stamped("logical-expiry=true").read(key)).isEqualTo("new");
    }

    @Test
    void aLoadUnderWayDuringAFlushIsNotKept() {
        write(key, "one");
        Probe<StampedCache> probe = stamped();
        Barrier load = probe.loader().holdNextLoad(key);
        CompletableFuture<Copy> early = probe.begin(key);
        load.awaitLoad();

        application.log().append("probe", null, false);
        awaitSync();
        load.open();
        early.join();

        assertThat(probe.answer(key).source()).isEqualTo(Source.DATABASE);
    }

    @Test
    void aMissUnderWayDuringACreateLeavesNoUsableMarker() {
        Probe<StampedCache> probe = stamped();
        Barrier load = probe.loader().holdNextLoad(key);
        CompletableFuture<Copy> early = probe.begin(key);
        load.awaitLoad();

        write(key, "created");
        load.open();

        assertThat(Probe.value(early.join())).isEqualTo(Probe.ABSENT);
        assertThat(probe.read(key)).isEqualTo("created");
    }

    @Test
    void aLapsedLeaseIsRenewedBeforeTheAnswer() {
        write(key, "old");
        Probe<StampedCache> probe = stamped();
        probe.read(key);

        commit(key, "new");
        pass(Duration.ofSeconds(2));

        assertThat(probe.cache().peek(key)).isNull();
        assertThat(probe.read(key)).isEqualTo("new");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"SET garbage", "SET 9999999999999999999-a-high-stamp-and-no-checksum", "LPUSH another-type"})
    void anUnreadableValueInRedisIsAMissAndIsRepaired(String planting) {
        write(key, "one");
        redis(planting.split(" ")[0], redisKey(), planting.split(" ")[1]);

        assertThat(stamped().read(key)).isEqualTo("one");

        awaitRedis();
        assertThat(stamped().answer(key).source()).isEqualTo(Source.L2);
    }
}
