package cacheguard.cache.strategy;

import cacheguard.cache.avalanche.Jitter;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.CopyCodec;
import cacheguard.cache.store.L2Cache;
import cacheguard.redis.KeyScript;
import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import cacheguard.redis.Tokens;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A short-lived domain's keys in Redis. Each holds a loader's token, and then its copy, under one expiry. */
public record Claims(Domain domain, RedisLink redis, RedisKeys keys, L2Cache copies) {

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

    CompletableFuture<Response> delete(String key) {
        return marksEvictions()
                ? redis.send(KeyScript.EVICT, List.of(redisKey(key), marksKey()), EvictionMarks.newMark(key))
                : redis.send(Request.cmd(Command.UNLINK).arg(redisKey(key)));
    }

    /** A cluster cannot delete a key and mark it in one step, since the two lie on different nodes. */
    boolean marksEvictions() {
        return !redis.clustered();
    }

    CompletableFuture<EvictionMarks> marks() {
        return redis.get(marksKey()).thenApply(EvictionMarks::of);
    }

    private String marksKey() {
        return keys.evictions(domain.versionedName());
    }

    private String redisKey(String key) {
        return keys.copy(domain.versionedName(), key);
    }
}
