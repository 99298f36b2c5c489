package cacheguard.cache.strategy;

import cacheguard.async.Futures;
import cacheguard.cache.avalanche.Jitter;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.CopyCodec;
import cacheguard.cache.store.L2Cache;
import cacheguard.redis.KeyScript;
import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import cacheguard.redis.Script;
import cacheguard.redis.Tokens;
import com.google.common.collect.Lists;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A short-lived domain's keys in Redis. Each holds a loader's token, and then its copy, under one expiry. */
public record Claims(Domain domain, RedisLink redis, RedisKeys keys, L2Cache copies) {

    private static final int KEYS_PER_SCRIPT = 1000;

    /** Either the claim was won, or Redis had a copy, or another's claim stands. Each has that long left. */
    record Outcome(boolean won, Optional<Copy> copy, Duration left) {}

    boolean available() {
        return redis.available();
    }

    /** Takes what Redis holds for the key, or claims it if that is nothing. */
    CompletableFuture<Outcome> claim(String key, byte[] token) {
        String redisKey = redisKey(key);
        long ttl = Jitter.millis(domain.policy().l2Ttl(), domain.policy());
        return redis.send(KeyScript.CLAIM, List.of(redisKey), List.of(token, KeyScript.digits(ttl)))
                .thenApply(reply -> {
                    byte[] held = reply.get(1).toBytes();
                    Optional<Copy> copy = Tokens.isToken(held) ? Optional.empty() : copies.decode(redisKey, held);
                    return new Outcome(
                            Arrays.equals(held, token),
                            copy,
                            Duration.ofMillis(reply.get(0).toLong()));
                });
    }

    /** Fills the claim with the copy, or gives it up if the load failed. */
    void settle(String key, byte[] token, @Nullable Copy copy) {
        String redisKey = redisKey(key);
        byte[] value = copy == null ? new byte[0] : CopyCodec.encode(redisKey, copy);
        redis.tell(KeyScript.FILL, List.of(redisKey), List.of(token, value));
    }

    CompletableFuture<?> delete(List<String> evicted) {
        if (marksEvictions()) {
            return Futures.all(Lists.partition(evicted, KEYS_PER_SCRIPT).stream()
                    .map(this::deleteAndMark)
                    .toList());
        }
        return Futures.all(evicted.stream()
                .map(key -> redis.send(Request.cmd(Command.UNLINK).arg(redisKey(key))))
                .toList());
    }

    /** A cluster cannot delete a key and mark it in one step, since the two lie on different nodes. */
    boolean marksEvictions() {
        return !redis.clustered();
    }

    CompletableFuture<EvictionMarks> marks() {
        return deleteAndMark(List.of());
    }

    private CompletableFuture<EvictionMarks> deleteAndMark(List<String> evicted) {
        Request script = Script.MARK_EVICTIONS.call(evicted.size()).arg(keys.evictions(domain.versionedName()));
        evicted.forEach(key -> script.arg(redisKey(key)));
        return redis.send(EvictionMarks.renewing(evicted, script))
                .thenApply(table -> new EvictionMarks(ByteBuffer.wrap(table.toBytes())));
    }

    private String redisKey(String key) {
        return keys.copy(domain.versionedName(), key);
    }
}
