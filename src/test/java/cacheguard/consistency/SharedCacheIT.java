package cacheguard.consistency;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.CROWDED;
import static cacheguard.tested.Tested.HOT;
import static cacheguard.tested.Tested.NAMED;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.Service;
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
        stack.sql().execute(CROWDED.insert());
        awaitInStep();
        Call read = Call.get(CROWDED.path());
        double failedBefore = failedTrips();
        Item.succeed(read, stack.first());
        double before = crowdedLoads();
        Instant start = Instant.now();

        try (Loops readers = new Loops()) {
            all.forEach(instance -> readers.repeat(() -> Item.succeed(read, instance)));
            eventually("the key has expired a few times")
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> crowdedLoads() - before >= EXPIRIES);
        }

        double loads = crowdedLoads() - before;
        long expiries = 1 + Duration.between(start, Instant.now()).toMillis() / SharedStack.CROWDED_TTL_MILLIS;
        // A trip to Redis that times out, as when the machine stalls, leaves an instance to load for itself.
        assertThat(loads).isLessThanOrEqualTo(expiries + failedTrips() - failedBefore);
    }

    @Test
    void aRestartOfEachInstanceInTurnFailsNoReadOfAHotKey() {
        Item hot = Item.create(HOT, stack.first(), "hot");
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
                        .startsWith(Service.NAME + "; hit");
            }
        }
    }

    @Test
    void aCopyTakenFromRedisBetweenACommitAndItsNewsDoesNotPersist() {
        Item item = itemInRedis(stack.second(), "old");
        awaitInStep();

        stack.databaseLink().hold();
        stack.sql().execute(HOT.table().update(item.key(), HOT.table().text(), "new"));
        assertThat(item.valueOn(stack.first())).isEqualTo("old");
        stack.databaseLink().resume();
        waitOneLease();

        eventually("the answer is not stale")
                .until(() -> !item.read(stack.first()).stale());
        item.assertValue(all, "new");
    }

    @Test
    void aDeadLockHolderDelaysAReadOnlyForTheBoundedWait() {
        // A read whose trip to Redis fails, as on a stalled machine, sees no lock and shows nothing.
        eventually("a read waits the holder out").until(() -> {
            Item item = Item.create(NAMED, stack.second(), "wanted");
            // Without its TTL, so that only the end of the wait can free the reader.
            redis.command("SET", CopyKeys.lock(stack, item), "dead holder");
            double timeouts = lockTimeouts();

            item.assertValue(List.of(stack.second()), "wanted");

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

    private double crowdedLoads() {
        return stack.total(Service.NAME + "_cache_loaded_keys_total", "domain=" + CROWDED.domain());
    }

    private double failedTrips() {
        return stack.total(Service.NAME + "_redis_failures_total");
    }

    private double lockTimeouts() {
        return stack.second().api().metric(Service.NAME + "_cache_lock_timeouts_total", "domain=" + NAMED.name());
    }
}
