package cacheguard.cache.penetration;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.redis.RedisLink;
import cacheguard.redis.TestLink;
import cacheguard.support.redis.BloomServer;
import com.google.common.collect.Streams;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.Vertx;
import io.vertx.redis.client.RedisOptions;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the Lua on a {@link BloomServer}. */
@QuarkusTest
class RedisBloomFilterTest extends FilterContract {

    private static BloomServer server;

    @Inject
    Vertx vertx;

    private String prefix;
    private TestLink redis;
    private RedisBloomFilter filter;

    @BeforeAll
    static void startServer() {
        server = new BloomServer();
    }

    @AfterAll
    static void stopServer() {
        server.close();
    }

    @Override
    void open() {
        prefix = server.prefix() + UUID.randomUUID();
        RedisOptions options = new RedisOptions().setConnectionString(server.uri());
        redis = new TestLink(vertx, application.loop(), options, prefix);
        filter = filterOn(redis.link());
    }

    @AfterEach
    void closeLink() {
        redis.close();
    }

    /** Skips the rest between builds. */
    @Override
    void maintain() {
        server.command("DEL", lock());
        filter.maintain();
    }

    @Override
    void rebuildSoon() {
        filter.rebuildSoon();
    }

    @Override
    List<String> ruledOut(List<String> keys) {
        List<CompletableFuture<Boolean>> answers =
                keys.stream().map(filter::rulesOut).toList();
        return Streams.zip(keys.stream(), answers.stream(), Map::entry)
                .filter(answer -> answer.getValue().join())
                .map(Map.Entry::getKey)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {":bits", ":state"})
    void anAddAfterAnEvictionRefusesNoOlderKey(String part) {
        maintain();
        long stamp = table.index().position();
        parts(part).forEach(key -> server.command("DEL", key));
        table.insert("one more");

        assertThat(add("one more", stamp)).isFalse();
        assertThat(parts(part)).isEmpty();
        assertOpen();
        maintain();
        assertGuarding();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET", "BF.ADD", "LPUSH"})
    void bitsThatSomeoneElseWroteAreNotBelieved(String write) {
        maintain();
        for (String key : parts(":bits")) {
            server.command("DEL", key);
            server.command(write, key, "something else");
        }

        assertOpen();
        maintain();
        assertGuarding();
    }

    @Test
    void aLaggingShardTakesNoAddUntilItHasReplayedTheLog() {
        maintain();
        table.insert("missed");
        long afterMissed = table.index().position();
        table.insert("later");

        assertThat(add("later", afterMissed)).isFalse();
        assertGuarding();
        maintain();
        assertGuarding();
        assertThat(server.command("HGET", parts(":state").get(0), "stamp"))
                .isEqualTo(Long.toString(table.index().position()));
    }

    @Test
    void aBuildThatLosesAShardLeavesNothingBehind() {
        table.duringNextScan(() -> server.command("DEL", parts(":bits").get(0)));

        assertThatThrownBy(this::maintain).hasMessageContaining("lost a part");
        eventually("the build is discarded").until(() -> parts(":filter:").isEmpty());
        assertOpen();
    }

    @Test
    void oneInstanceBuildsForAll() {
        RedisBloomFilter other = filterOn(redis.link());
        table.duringNextScan(other::maintain);
        maintain();
        other.maintain();

        assertThat(table.scans()).isOne();
        assertThat(other.status()).isEqualTo(RedisBloomFilter.Status.READY);
    }

    @Test
    void twoBuildsDoNotMixWhenTheLockIsLost() {
        table.duringNextScan(() -> {
            table.insert("between the snapshots");
            server.command("DEL", lock());
            filterOn(redis.link()).maintain();
        });
        maintain();

        assertThat(table.scans()).isEqualTo(2);
        assertGuarding();
        assertThat(parts(":filter:")).hasSize(2 * Shards.COUNT).allMatch(key -> key.contains(":live:"));
    }

    @Test
    void aBuildInProgressExpiresAndALiveFilterOnlyOnceNobodyMaintainsIt() {
        table.duringNextScan(() -> assertThat(lifetimes()).isNotEmpty().allMatch(millis -> millis > 0));
        maintain();

        assertThat(lifetimes()).isNotEmpty().allMatch(millis -> millis > 6 * 24 * 3_600_000L);

        parts(":filter:").forEach(key -> server.command("PEXPIRE", key, "3600000"));
        maintain();
        assertThat(lifetimes()).isNotEmpty().allMatch(millis -> millis > 6 * 24 * 3_600_000L);
    }

    @Test
    void staysWithinItsMemoryHoweverManyKeysAreExpected() {
        reconfigure("expected-keys=1000000000000", "filter-size=1M");
        maintain();

        long bytes = parts(":bits").stream()
                .mapToLong(key -> Long.parseLong(server.command("BF.INFO", key, "SIZE")))
                .sum();
        // Kvrocks lays a filter out in blocks, and rounds its size up to a power of two.
        assertThat(bytes).isBetween(1L << 19, 2L << 20);
        assertGuarding();
    }

    private RedisBloomFilter filterOn(RedisLink link) {
        return new RedisBloomFilter(domain, table.index(), table, link, redis.keys());
    }

    private boolean add(String added, long from) {
        return new Shards(FakeTable.DOMAIN, "live", redis.link(), redis.keys())
                .add(Shards.of(added), from, table.index().position(), List.of(added))
                .join();
    }

    private String lock() {
        return redis.keys().filterLock(FakeTable.DOMAIN);
    }

    private List<String> parts(String text) {
        return server.keys(prefix).stream().filter(key -> key.contains(text)).toList();
    }

    private List<Long> lifetimes() {
        return parts(":filter:").stream()
                .map(key -> Long.parseLong(server.command("PTTL", key)))
                .toList();
    }
}
