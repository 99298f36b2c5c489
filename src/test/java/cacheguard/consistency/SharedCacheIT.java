package cacheguard.consistency;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Call;
import cacheguard.support.Loops;
import cacheguard.support.ServiceProcess;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What three instances save each other through Redis, and the races that come with sharing. */
class SharedCacheIT extends OnThreeInstances {

    private static final int EXPIRIES = 4;

    @Test
    void aHotKeyCostsOneLoadPerExpiry() {
        stack.sql().execute("""
                insert into product (sku, name, price, currency, group_code) values ('hot', 'hot', 1, 'EUR', 'hot')""");
        awaitInStep();
        Call read = Call.get("/product-groups/hot");
        double failedBefore = failedTrips();
        Item.succeed(read, stack.first());
        double before = groupLoads();
        Instant start = Instant.now();

        try (Loops readers = new Loops()) {
            all.forEach(instance -> readers.repeat(() -> Item.succeed(read, instance)));
            eventually("the key has expired a few times")
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> groupLoads() - before >= EXPIRIES);
        }

        double loads = groupLoads() - before;
        long expiries = 1 + Duration.between(start, Instant.now()).toMillis() / SharedStack.GROUP_TTL_MILLIS;
        // A trip to Redis that times out, as when the machine stalls, leaves an instance to load for itself.
        assertThat(loads).isLessThanOrEqualTo(expiries + failedTrips() - failedBefore);
    }

    @Test
    void aRestartOfEachInstanceInTurnFailsNoReadOfAHotKey() {
        Item hot = Item.create(Item.PRODUCTS, stack.first(), "hot");
        hot.assertValue(all, "hot");
        for (ServiceProcess restarting : all) {
            try (Loops readers = new Loops()) {
                List<ServiceProcess> others =
                        all.stream().filter(other -> other != restarting).toList();
                readers.repeat(() -> hot.assertValue(others, "hot"));
                restarting.stop();
                restarting.start();
                assertThat(hot.read(restarting).cacheStatus())
                        .as("a restart leaves Redis usable")
                        .startsWith("catalog; hit");
            }
        }
    }

    @Test
    void aCopyTakenFromRedisBetweenACommitAndItsNewsDoesNotPersist() {
        Item product = productInRedis(stack.second(), "old");
        awaitInStep();

        stack.databaseLink().hold();
        stack.sql().execute("update product set name = 'new' where id = ?::bigint", product.key());
        assertThat(product.valueOn(stack.first())).isEqualTo("old");
        stack.databaseLink().resume();
        waitOneLease();

        eventually("the answer is not stale")
                .until(() -> !product.read(stack.first()).stale());
        product.assertValue(all, "new");
    }

    @Test
    void aDeadLockHolderDelaysAReadOnlyForTheBoundedWait() {
        // A read whose trip to Redis fails, as on a stalled machine, sees no lock and shows nothing.
        eventually("a read waits the holder out").until(() -> {
            Item profile = Item.create(Item.PROFILES, stack.second(), "wanted");
            // Without its TTL, so that only the end of the wait can free the reader.
            redis.command("SET", CopyKeys.lock("users", profile), "dead holder");
            double timeouts = lockTimeouts();

            profile.assertValue(List.of(stack.second()), "wanted");

            return lockTimeouts() == timeouts + 1;
        });
    }

    @Test
    void readsBroadcastNothing() {
        List<Item> items = Item.createOneOfEach(stack.first(), "read only");
        awaitInStep();
        redis.command("CONFIG", "RESETSTAT");

        for (Item item : items) {
            item.assertValue(all, "read only");
            item.assertValue(all, "read only");
            new Item(item.domain(), "999999999").assertAbsent(all);
        }
        waitOneLease();
        assertThat(commandCounts()).doesNotContain("cmdstat_publish");

        items.get(0).update(stack.first(), "written");
        eventually("a write is broadcast").until(() -> commandCounts().contains("cmdstat_publish"));
    }

    private String commandCounts() {
        return redis.command("INFO", "commandstats");
    }

    private double groupLoads() {
        return stack.total("catalog_cache_loaded_keys_total", "domain=product-groups");
    }

    private double failedTrips() {
        return stack.total("catalog_redis_failures_total");
    }

    private double lockTimeouts() {
        return stack.second().api().metric("catalog_cache_lock_timeouts_total", "domain=users");
    }
}
