package cacheguard.cache.penetration;

import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.redis.RedisLink;
import cacheguard.redis.Script;
import com.google.common.base.Stopwatch;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** One build of a domain's RedisBloom filter, beside the live one. Its generation is also its lock's token. Blocks. */
record RedisBloomFilterBuild(KeyScanner scanner, RedisLink redis, String lock, Shards next) {

    private static final int KEYS_PER_COMMAND = 500;
    private static final Duration LOCK_TTL = Duration.ofSeconds(30);
    private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

    /** The lock outlives a build by this multiple of its time, so a Redis that keeps losing filters costs few scans. */
    private static final int REST_FACTOR = 4;

    /** Returns false if another build is under way or has just ended. The lock only saves work: two builds cannot mix. */
    boolean run(FilterShape shape, ChangeIndex index, Shards live) {
        if (!redis.tryLock(lock, next.generation(), LOCK_TTL).join()) {
            return false;
        }
        Stopwatch elapsed = Stopwatch.createStarted();
        try {
            // A shard's share of the keys varies by chance, which matters when it is small.
            long share = shape.capacity(scanner.count(next.domain())) / Shards.COUNT + 100;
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
        ListMultimap<Integer, String> pending = ArrayListMultimap.create();
        scanner.forEach(next.domain(), key -> {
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
        redis.tell(Script.RENEW_LOCK.call().arg(lock).arg(next.generation()).arg(time.toMillis()));
    }

    private static void require(CompletableFuture<Boolean> step) {
        if (!step.join()) {
            throw new IllegalStateException("Redis refused or lost a part of the new filter");
        }
    }
}
