package cacheguard.redis;

import cacheguard.consistency.history.CheckedDomain;
import cacheguard.consistency.history.HistoryChecker;
import cacheguard.support.Call;
import cacheguard.support.Stack;
import cacheguard.support.redis.RedisCluster;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import shop.catalog.consistency.history.CheckedProducts;
import shop.catalog.consistency.history.CheckedProfiles;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterIT {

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
        List<CheckedDomain> domains = List.of(new ProfilesInOneSlot(), new CheckedProducts());
        try (HistoryChecker checker = HistoryChecker.started(stack.instances(), domains)) {
            redis.migrateSlot("users:pinned", () -> {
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

    /** A brace in a key ends its hash tag early. */
    private static final class ProfilesInOneSlot implements CheckedDomain {

        private static final String PREFIX = "pinned%7D";

        private final CheckedDomain profiles = new CheckedProfiles();

        @Override
        public String path(String key) {
            return profiles.path(PREFIX + key);
        }

        @Override
        public Call update(String key, String value) {
            return profiles.update(PREFIX + key, value);
        }

        @Override
        public String valueOf(JsonNode body) {
            return profiles.valueOf(body);
        }
    }
}
