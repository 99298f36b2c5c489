package cacheguard.consistency;

import static cacheguard.support.Eventually.eventually;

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
abstract class OnThreeInstances {

    private static final long LEASE_MILLIS = 1000;
    private static final String IN_STEP = """
            select count(*) from cache_lease, cache_log_state
            where position = last_position and not exists (select from cache_pending_change)""";

    Stack stack;
    RedisServer redis;
    List<ServiceProcess> all;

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
                    .untilAsserted(
                            () -> Item.create(Item.PROFILES, instance, "well").assertValue(List.of(instance), "well"));
        }
        eventually("the preloads have ended")
                .until(() -> stack.total("catalog_cache_preloaded", "domain=products") == 3);
    }

    /** Waits until all three have applied every change. One that has stalled past its lease holds up no write. */
    void awaitInStep() {
        eventually("every instance reports the last position")
                .until(() -> stack.sql().queryLong(IN_STEP) == 3);
    }

    /** Creates a product that the instance has loaded and put in Redis, which it does not while its breaker is open. */
    Item productInRedis(ServiceProcess instance, String name) {
        return eventually("a copy reaches Redis")
                .until(
                        () -> {
                            Item product = Item.create(Item.PRODUCTS, instance, name);
                            product.valueOn(instance);
                            return product;
                        },
                        product -> redis.command("EXISTS", CopyKeys.copy("products", product))
                                .equals("1"));
    }

    HistoryChecker startChecker() {
        return HistoryChecker.started(all);
    }

    /** The promise for a change that nobody announced. However slow the machine, no later read may miss it. */
    static void waitOneLease() {
        Unchecked.run(() -> Thread.sleep(LEASE_MILLIS));
    }
}
