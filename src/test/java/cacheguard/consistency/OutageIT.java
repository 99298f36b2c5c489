package cacheguard.consistency;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.notNullValue;

import cacheguard.support.Call;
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
        List<Item> cold = Stream.generate(() -> Item.create(Item.PRODUCTS, instance, "cold"))
                .limit(COLD_READS)
                .toList();
        redis.freeze();
        assertEveryDomainWorks(instance);
        eventually("the breaker is open").until(() -> instance.api().metric("catalog_redis_breaker_open") == 1);

        Instant start = Instant.now();
        cold.forEach(product -> product.assertValue(List.of(instance), "cold"));

        // No measure of speed: a read that asked the frozen server at all would sit out a whole timeout.
        assertThat(Duration.between(start, Instant.now())).isLessThan(Stack.REDIS_TIMEOUT.multipliedBy(COLD_READS / 2));
        redis.thaw();
        assertRedisIsUsedAgain();
    }

    @Test
    void withoutPostgresOnlyCachedProductsAndDictionariesAreServed() {
        ServiceProcess instance = stack.second();
        Item product = cached(Item.create(Item.PRODUCTS, instance, "kept"));
        Item dictionary = cached(Item.create(Item.DICTIONARIES, instance, "kept"));
        Item profile = cached(Item.create(Item.PROFILES, instance, "kept"));
        Item neverRead = Item.create(Item.PRODUCTS, instance, "never read");
        Item deleted = cached(Item.create(Item.PRODUCTS, instance, "deleted"));
        Item changed = cached(Item.create(Item.PRODUCTS, instance, "outdated"));
        Item.succeed(Call.get("/stock/" + product.key()), instance);
        deleted.delete(stack.third());
        changed.update(stack.third(), "changed");
        awaitInStep();

        stack.postgres().stop();
        waitOneLease();

        for (Item item : List.of(product, dictionary)) {
            assertThat(item.read(instance).cacheStatus()).isEqualTo("catalog; hit; detail=stale");
            assertThat(item.valueOn(instance)).isEqualTo("kept");
        }
        Stream.of(profile, neverRead, deleted, changed)
                .forEach(item -> assertUnavailable(instance, item.domain().path(item.key())));
        assertUnavailable(instance, "/stock/" + product.key());
        assertUnavailable(instance, "/products?q=kept");
        assertThat(Item.PRODUCTS.update(product.key(), "lost").sendTo(instance).status())
                .isEqualTo(503);
        instance.api().management().get("/q/health/ready").then().statusCode(200);

        stack.postgres().start();

        eventually("the service has recovered").untilAsserted(() -> assertEveryDomainWorks(instance));
        product.assertValue(all, "kept");
        changed.assertValue(all, "changed");
        deleted.assertAbsent(all);
    }

    private Item cached(Item item) {
        all.forEach(item::valueOn);
        return item;
    }

    private void assertEveryDomainWorks(ServiceProcess instance) {
        List<Item> items = Item.createOneOfEach(instance, "first");
        String stock = "/stock/" + items.get(0).key();
        Item.succeed(Call.put(stock, "{\"onHand\": 7}"), instance);
        instance.api().anonymous().get(stock).then().statusCode(200).body("available", equalTo(7));
        for (Item item : items) {
            item.assertValue(all, "first");
            item.update(instance, "second");
            item.assertValue(all, "second");
            item.delete(instance);
            item.assertAbsent(all);
        }
    }

    private void assertRedisIsUsedAgain() {
        stack.awaitRedis();
        eventually("one instance reads what another loaded").untilAsserted(() -> {
            Item product = Item.create(Item.PRODUCTS, stack.first(), "shared");
            product.read(stack.first());
            assertThat(product.read(stack.second()).cacheStatus()).isEqualTo("catalog; hit; detail=l2");
        });
    }

    private static void assertUnavailable(ServiceProcess instance, String path) {
        instance.api().admin().get(path).then().statusCode(503).header("Retry-After", notNullValue());
    }
}
