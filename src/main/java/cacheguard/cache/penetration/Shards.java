package cacheguard.cache.penetration;

import static java.nio.charset.StandardCharsets.UTF_8;

import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import cacheguard.redis.Script;
import com.google.common.hash.Hashing;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * One generation of a domain's RedisBloom filter, in shards that spread over a cluster. Each shard is the bits and a
 * hash that holds their stamp; scripts move the two together.
 */
record Shards(String domain, String generation, RedisLink redis, RedisKeys keys) {

    static final int COUNT = 16;

    /** What a shard says of itself. The stamp is 0 if it is missing. */
    record State(long stamp, boolean full, String shape) {}

    static int of(String key) {
        return Math.floorMod(Hashing.murmur3_32_fixed().hashString(key, UTF_8).asInt(), COUNT);
    }

    CompletableFuture<Boolean> rulesOut(String key, long minStamp) {
        return succeeds(call(Script.FILTER_RULES_OUT, of(key)).arg(minStamp).arg(key));
    }

    CompletableFuture<State> state(int shard) {
        return redis.send(call(Script.FILTER_STATE, shard)).thenApply(Shards::toState);
    }

    /** The shard soon expires unless it is made live, so that an abandoned build leaves nothing. */
    CompletableFuture<Boolean> create(int shard, long stamp, long capacity, double rate, String shape, Duration ttl) {
        return succeeds(call(Script.FILTER_CREATE, shard)
                .arg(stamp)
                .arg(capacity)
                .arg(BigDecimal.valueOf(rate).toPlainString())
                .arg(shape)
                .arg(ttl.toMillis()));
    }

    /** Adds every key of the range (from, to]. Refused by a shard that is missing or has not reached {@code from}. */
    CompletableFuture<Boolean> add(int shard, long from, long to, List<String> added) {
        Request request = call(Script.FILTER_ADD, shard).arg(from).arg(to);
        added.forEach(request::arg);
        return succeeds(request);
    }

    CompletableFuture<Boolean> replace(int shard, Shards live) {
        return succeeds(live.withKeys(call(Script.FILTER_SWAP, shard), shard));
    }

    void discard() {
        for (int shard = 0; shard < COUNT; shard++) {
            redis.tell(withKeys(Request.cmd(Command.UNLINK), shard));
        }
    }

    private Request call(Script script, int shard) {
        return withKeys(script.call(), shard);
    }

    private Request withKeys(Request request, int shard) {
        return request.arg(keys.filter(domain, shard, generation + ":bits"))
                .arg(keys.filter(domain, shard, generation + ":state"));
    }

    private CompletableFuture<Boolean> succeeds(Request request) {
        return redis.send(request).thenApply(reply -> reply.toInteger() == 1);
    }

    private static State toState(Response reply) {
        return new State(
                Long.parseLong(reply.get(0).toString()),
                reply.get(1).toInteger() == 1,
                reply.get(2).toString());
    }
}
