package cacheguard.ops.keys;

import cacheguard.async.Time;
import cacheguard.cache.Source;
import cacheguard.cache.runtime.CacheState;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.CopyCodec;
import cacheguard.redis.RedisConsole;
import cacheguard.redis.RedisKeys;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds a domain's largest copies in Redis with SCAN and MEMORY USAGE, neither of which holds the server up. */
@Singleton
public record BigKeys(RedisConsole redis, RedisKeys keys, Time time) {

    /**
     * One copy.
     *
     * @param bytes what it takes in Redis, with the key and the allocator's overhead
     * @param oversized whether its value is larger than the policy's {@code maxEntrySize}
     */
    public record BigKey(String key, long bytes, boolean oversized) {}

    /**
     * The largest copies that one scan met.
     *
     * @param complete false if the time ran out before every key was seen
     */
    public record Scan(List<BigKey> items, long scanned, boolean complete) {

        Scan plus(Scan later) {
            List<BigKey> largest = Stream.concat(items.stream(), later.items.stream())
                    .distinct()
                    .sorted(Comparator.comparingLong(BigKey::bytes).reversed())
                    .limit(LISTED)
                    .toList();
            return new Scan(largest, scanned + later.scanned, complete && later.complete);
        }
    }

    /** What a copy holds beside its JSON. */
    private static final int FRAME_BYTES = CopyCodec.encode("", Copy.unstamped(null, Source.L2)).length;

    private static final int LISTED = 50;
    private static final int KEYS_PER_STEP = 500;
    private static final String FIRST_CURSOR = "0";
    private static final Scan NOTHING = new Scan(List.of(), 0, true);

    /** Blocks, for about the given time on each primary at most. */
    public Scan scan(CacheState cache, Duration patience) {
        return redis.onEachPrimary(node -> scan(node, cache, time.nanos() + patience.toNanos())).stream()
                .reduce(NOTHING, Scan::plus);
    }

    /** Blocks. UNLINK frees the memory on another thread of the server. */
    public Scan removeOversized(CacheState cache, Duration patience) {
        Scan scan = scan(cache, patience);
        List<BigKey> copies = scan.items.stream().filter(BigKey::oversized).toList();
        copies.forEach(copy ->
                redis.send(List.of(Request.cmd(Command.UNLINK).arg(keys.copy(cache.redisName(), copy.key)))));
        return new Scan(copies, scan.scanned, scan.complete && copies.size() < LISTED);
    }

    private Scan scan(RedisConsole.Node node, CacheState cache, long deadline) {
        Scan found = NOTHING;
        String cursor = FIRST_CURSOR;
        do {
            Response step = node.send(Request.cmd(Command.SCAN)
                    .arg(cursor)
                    .arg("MATCH")
                    .arg(keys.copies(cache.redisName()))
                    .arg("COUNT")
                    .arg(KEYS_PER_STEP)
                    .arg("TYPE")
                    .arg("string"));
            cursor = step.get(0).toString();
            found = found.plus(measure(
                    node, cache, step.get(1).stream().map(Response::toString).toList()));
        } while (!cursor.equals(FIRST_CURSOR) && time.nanos() - deadline < 0);
        return new Scan(found.items, found.scanned, cursor.equals(FIRST_CURSOR));
    }

    private Scan measure(RedisConsole.Node node, CacheState cache, List<String> names) {
        if (names.isEmpty()) {
            return NOTHING;
        }
        List<Response> sizes = node.send(names.stream()
                .map(name -> Request.cmd(Command.MEMORY).arg("USAGE").arg(name))
                .toList());
        long limit = cache.policy().maxEntrySize();
        List<BigKey> copies = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            // Nil if it has expired since the scan.
            if (sizes.get(i) != null) {
                long bytes = sizes.get(i).toLong();
                boolean oversized = bytes > limit
                        && node.send(Request.cmd(Command.STRLEN).arg(names.get(i)))
                                                .toLong()
                                        - FRAME_BYTES
                                > limit;
                copies.add(new BigKey(keys.keyOfCopy(cache.redisName(), names.get(i)), bytes, oversized));
            }
        }
        return new Scan(copies, names.size(), true);
    }
}
