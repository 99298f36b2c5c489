package cacheguard.redis;

import static cacheguard.tested.Tested.HOT;
import static cacheguard.tested.Tested.NAMED;

import cacheguard.consistency.history.CheckedDomain;
import cacheguard.consistency.history.HistoryChecker;
import cacheguard.support.Call;
import cacheguard.support.Stack;
import cacheguard.support.redis.RedisCluster;
import com.fasterxml.jackson.databind.JsonNode;
import io.vertx.redis.client.impl.ZModem;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterIT {

    private static final String PINNED = ":pinned";

    @AutoClose
    private final RedisCluster redis = new RedisCluster();

    @AutoClose
    private final Stack stack = new Stack(redis.uri(), redis.settings());

    @BeforeEach
    void awaitRedis() {
        RedisInUse.await(stack.instances(), redis.servers());
    }

    @Test
    void aKilledPrimaryGoesUnnoticed() {
        try (HistoryChecker checker = HistoryChecker.started(stack.instances())) {
            // The first seed, to which every instance has subscribed.
            redis.primaries().get(0).process().stop();
            checker.run();
            checker.runUntil("its replica has taken over", redis::healthy);
            awaitRedis();
            checker.run();
        }
    }

    @Test
    void aMigratingSlotGoesUnnoticed() {
        // A brace in a key ends its hash tag early, which is worth trying where the domain takes one.
        boolean takesBraces =
                Call.get(NAMED.path("pinned%7D")).sendTo(stack.first()).status() != 400;
        String domain = stack.first().api().redisName(NAMED.name());
        List<CheckedDomain> domains = List.of(new InOneSlot(domain, takesBraces ? "pinned}" : ""), HOT);
        try (HistoryChecker checker = HistoryChecker.started(stack.instances(), domains)) {
            redis.migrateSlot(domain + PINNED, () -> {
                checker.runUntil("a command meets the migration", this::migrationMet);
                checker.run();
            });
            checker.run();
        }
        awaitRedis();
    }

    /** A command is sent on if none of its keys is left, and put off if some are. */
    private boolean migrationMet() {
        return redis.servers().stream()
                .map(node -> node.command("INFO", "errorstats"))
                .anyMatch(errors -> errors.contains("errorstat_ASK") || errors.contains("errorstat_TRYAGAIN"));
    }

    /** Spells each key so that its copy falls into the slot of the key {@link #PINNED}. */
    private static final class InOneSlot implements CheckedDomain {

        private final Map<String, String> spellings = new ConcurrentHashMap<>();
        private final String domain;
        private final String prefix;

        InOneSlot(String domain, String prefix) {
            this.domain = domain;
            this.prefix = prefix;
        }

        @Override
        public String path(String key) {
            return NAMED.path(spellings.computeIfAbsent(key, this::spell));
        }

        @Override
        public Call update(String key, String value) {
            return NAMED.update(spellings.computeIfAbsent(key, this::spell), value);
        }

        @Override
        public String valueOf(JsonNode body) {
            return NAMED.valueOf(body);
        }

        private String spell(String key) {
            int slot = ZModem.generate(domain + PINNED);
            return Stream.iterate(0, n -> n + 1)
                    .map(n -> prefix + key + "-" + n)
                    .filter(spelling -> ZModem.generate("{" + domain + ":" + spelling + "}") == slot)
                    .findFirst()
                    .orElseThrow()
                    .replace("}", "%7D");
        }
    }
}
