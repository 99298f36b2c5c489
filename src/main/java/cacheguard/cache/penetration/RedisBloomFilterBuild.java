package cacheguard.cache.penetration;

import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import cacheguard.redis.Script;
import cacheguard.redis.Tokens;
import com.google.common.base.Stopwatch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** One build of a domain's RedisBloom filter, beside the live one and under a name of its own. Blocks. */
final class RedisBloomFilterBuild {

    private static final int KEYS_PER_COMMAND = 500;
    private static final Duration LOCK_TTL = Duration.ofSeconds(30);
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    /** The lock outlives a build by this multiple of its time, so a Redis that keeps losing filters costs few scans. */
    private static final int REST_FACTOR = 4;

    private final String token = Tokens.next();
    private final String domain;
    private final KeyScanner scanner;
    private final RedisLink redis;
    private final String lock;
    private final Shards next;

    RedisBloomFilterBuild(String domain, KeyScanner scanner, RedisLink redis, RedisKeys keys) {
        this.domain = domain;
        this.scanner = scanner;
        this.redis = redis;
        this.lock = keys.filterLock(domain);
        this.next = new Shards(domain, token, redis, keys);
    }

    /** Returns false if another build is under way or has just ended. The lock only saves work: two builds cannot mix. */
    boolean run(FilterShape shape, ChangeIndex index, Shards live) {
        if (!redis.tryLock(lock, token, LOCK_TTL).join()) {
            return false;
        }
        Stopwatch elapsed = Stopwatch.createStarted();
        try {
            // A shard's share of the keys varies by chance, which matters when it is small.
            long share = shape.capacity(scanner.count(domain)) / Shards.COUNT + 100;
            double rate = shape.rate(share * Shards.COUNT);
            long stamp = index.position();
            for (int shard = 0; shard < Shards.COUNT; shard++) {
                require(next.create(shard, stamp, share, rate, shape.toString(), ABANDONED_AFTER));
            }
            fill(stamp);
            IntStream.range(0, Shards.COUNT).forEach(shard -> require(next.replace(shard, live)));
            return true;
        } catch (RuntimeException e) {
            next.discard();
            throw e;
        } finally {
            holdLockFor(elapsed.elapsed().multipliedBy(REST_FACTOR));
        }
    }

    private void fill(long stamp) {
        List<List<String>> pending = IntStream.range(0, Shards.COUNT)
                .<List<String>>mapToObj(shard -> new ArrayList<>())
                .toList();
        scanner.forEach(domain, key -> {
            int shard = Shards.of(key);
            pending.get(shard).add(key);
            if (pending.get(shard).size() == KEYS_PER_COMMAND) {
                flush(shard, stamp, pending.get(shard));
            }
        });
        IntStream.range(0, Shards.COUNT).forEach(shard -> flush(shard, stamp, pending.get(shard)));
    }

    private void flush(int shard, long stamp, List<String> keys) {
        holdLockFor(LOCK_TTL);
        require(next.add(shard, stamp, stamp, keys));
        keys.clear();
    }

    private void holdLockFor(Duration time) {
        redis.tell(Script.RENEW_LOCK.call().arg(lock).arg(token).arg(time.toMillis()));
    }

    private static void require(CompletableFuture<Boolean> step) {
        if (!step.join()) {
            throw new IllegalStateException("Redis refused or lost a part of the new filter");
        }
    }
}
