package cacheguard.consistency;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.HOT;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Stack;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a caller sees while one of the two servers is gone, and once it is back. */
class OutageIT extends OnThreeInstances {

    private static final int COLD_READS = 30;

    @Test
    void withoutRedisTheServiceStartsAndWorks() {
        ServiceProcess instance = stack.second();
        redis.stop();
        assertEveryDomainWorks(instance);

        instance.stop();
        instance.start();
        assertEveryDomainWorks(instance);

        redis.start();
        assertRedisIsUsedAgain();
    }

    @Test
    void nobodyWaitsForAFrozenRedisOnceTheBreakerIsOpen() {
        ServiceProcess instance = stack.second();
        List<Item> cold = Stream.generate(() -> Item.create(HOT, instance, "cold"))
                .limit(COLD_READS)
                .toList();
        redis.freeze();
        assertEveryDomainWorks(instance);
        eventually("the breaker is open").until(() -> instance.api().metric(Service.NAME + "_redis_breaker_open") == 1);

        Instant start = Instant.now();
        cold.forEach(item -> item.assertValue(List.of(instance), "cold"));

        // No measure of speed: a read that asked the frozen server at all would sit out a whole timeout.
        assertThat(Duration.between(start, Instant.now())).isLessThan(Stack.REDIS_TIMEOUT.multipliedBy(COLD_READS / 2));
        redis.thaw();
        assertRedisIsUsedAgain();
    }

    @Test
    void withoutPostgresOnlyWhatIsCachedAndNotKnownToBeOutdatedIsServed() {
        ServiceProcess instance = stack.second();
        Item item = cached(Item.create(HOT, instance, "kept"));
        Item neverRead = Item.create(HOT, instance, "never read");
        Item deleted = cached(Item.create(HOT, instance, "deleted"));
        Item changed = cached(Item.create(HOT, instance, "outdated"));
        deleted.delete(stack.third());
        changed.update(stack.third(), "changed");
        awaitInStep();

        stack.postgres().stop();
        waitOneLease();

        assertThat(item.read(instance).cacheStatus()).isEqualTo(Service.NAME + "; hit; detail=stale");
        assertThat(item.valueOn(instance)).isEqualTo("kept");
        Stream.of(neverRead, deleted, changed).forEach(gone -> assertUnavailable(instance, gone.path()));
        assertThat(HOT.update(item.key(), "lost").sendTo(instance).status()).isEqualTo(503);
        instance.api().management().get("/q/health/ready").then().statusCode(200);

        stack.postgres().start();

        eventually("the service has recovered").untilAsserted(() -> assertEveryDomainWorks(instance));
        item.assertValue(all, "kept");
        changed.assertValue(all, "changed");
        deleted.assertAbsent(all);
    }

    private void assertRedisIsUsedAgain() {
        stack.awaitRedis();
        eventually("one instance reads what another loaded").untilAsserted(() -> {
            Item item = Item.create(HOT, stack.first(), "shared");
            item.read(stack.first());
            assertThat(item.read(stack.second()).cacheStatus()).isEqualTo(Service.NAME + "; hit; detail=l2");
        });
    }
}
