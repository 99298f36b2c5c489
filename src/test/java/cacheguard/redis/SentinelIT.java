package cacheguard.redis;

import static cacheguard.tested.Tested.NAMED;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.consistency.history.HistoryChecker;
import cacheguard.support.Call;
import cacheguard.support.Stack;
import cacheguard.support.redis.SecuredNode;
import cacheguard.support.redis.SentinelSet;
import org.junit.jupiter.api.Test;

class SentinelIT {

    private static final String COPY = "*:copy:{" + NAMED.name() + ".*:ada}";

    @Test
    void aFailoverToALaggingReplicaWithOneSentinelSilentGoesUnnoticed() {
        try (SentinelSet redis = new SentinelSet();
                Stack stack = new Stack(redis.uri(), redis.settings())) {
            RedisInUse.await(stack.instances(), redis.servers());
            SecuredNode replica = redis.servers().get(1);
            Call read = Call.get(NAMED.path("ada"));
            try (HistoryChecker checker = HistoryChecker.started(stack.instances())) {
                checker.runUntil("the replica holds a copy", () -> {
                    NAMED.update("ada", "Before").sendTo(stack.first());
                    return read.sendTo(stack.first()).succeeded()
                            && !replica.command("KEYS", COPY).isEmpty();
                });
                redis.stopReplication();
                assertThat(NAMED.update("ada", "After").sendTo(stack.first()).succeeded())
                        .isTrue();
                checker.run();

                redis.sentinels().get(0).process().freeze();
                redis.failOver();
                checker.run();
                RedisInUse.await(stack.instances(), redis.servers());
                checker.run();
            }

            assertThat(replica.command("GET", replica.command("KEYS", COPY))).contains("Before");
            assertThat(NAMED.valueOf(read.sendTo(stack.second()).json())).isEqualTo("After");
            assertThat(redis.sentinels().get(1).refusals()).isEmpty();
        }
    }
}
