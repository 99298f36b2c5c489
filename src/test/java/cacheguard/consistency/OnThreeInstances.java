package cacheguard.consistency;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.HOT;
import static cacheguard.tested.Tested.NAMED;
import static cacheguard.tested.Tested.SERVICE;
import static org.hamcrest.Matchers.notNullValue;

import cacheguard.Service;
import cacheguard.consistency.history.HistoryChecker;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Stack;
import cacheguard.support.Unchecked;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each test finds the shared stack healthy, and may leave any process stopped or frozen. */
@ExtendWith(SharedStack.class)
public abstract class OnThreeInstances {

    private static final long LEASE_MILLIS = 1000;
    private static final String IN_STEP = """
            select count(*) from cache_lease, cache_log_state
            where position = last_position and expires_at > now() and not exists (select from cache_pending_change)""";

    protected Stack stack;
    protected RedisServer redis;
    protected List<ServiceProcess> all;

    @BeforeEach
    void heal(Stack sharedStack, RedisServer sharedRedis) {
        stack = sharedStack;
        redis = sharedRedis;
        all = stack.instances();
        redis.revive();
        recover(stack);
        stack.awaitRedis();
    }

    /** The leases come back first. A breaker that the last test opened, or a preload that it caused, outlasts them. */
    static void recover(Stack stack) {
        stack.heal();
        for (ServiceProcess instance : stack.instances()) {
            eventually("it writes and loads")
                    .untilAsserted(() -> Item.create(NAMED, instance, "well").assertValue(List.of(instance), "well"));
        }
        eventually("the preloads have ended")
                .until(() -> stack.total(Service.NAME + "_cache_preloaded", "domain=" + HOT.name()) == 3);
    }

    /** Waits until all three have applied every change. One that has stalled past its lease holds up no write. */
    protected void awaitInStep() {
        eventually("every instance reports the last position")
                .until(() -> stack.sql().queryLong(IN_STEP) == 3);
    }

    /** Creates an item that the instance has loaded and put in Redis, which it does not while its breaker is open. */
    protected Item itemInRedis(ServiceProcess instance, String name) {
        return eventually("a copy reaches Redis")
                .until(
                        () -> {
                            Item item = Item.create(HOT, instance, name);
                            item.valueOn(instance);
                            return item;
                        },
                        item -> redis.command("EXISTS", CopyKeys.copy(stack, item))
                                .equals("1"));
    }

    /** Reads the item on every instance. */
    protected Item cached(Item item) {
        all.forEach(item::valueOn);
        return item;
    }

    protected void assertEveryDomainWorks(ServiceProcess instance) {
        SERVICE.assertTheRestWorks(
                instance, Item.create(HOT, instance, "the rest").key());
        for (Item item : Item.createOneOfEach(instance, "first")) {
            item.assertValue(all, "first");
            item.update(instance, "second");
            item.assertValue(all, "second");
            item.delete(instance);
            item.assertAbsent(all);
        }
    }

    protected static void assertUnavailable(ServiceProcess instance, String path) {
        instance.api().admin().get(path).then().statusCode(503).header("Retry-After", notNullValue());
    }

    protected HistoryChecker startChecker() {
        return HistoryChecker.started(all);
    }

    /** The promise for a change that nobody announced. However slow the machine, no later read may miss it. */
    protected static void waitOneLease() {
        Unchecked.run(() -> Thread.sleep(LEASE_MILLIS));
    }
}
