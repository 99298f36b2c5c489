package cacheguard.cache.store;

import static cacheguard.redis.KeyScript.digits;
import static java.util.concurrent.CompletableFuture.completedFuture;

import cacheguard.cache.Document;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.policy.Domain;
import cacheguard.redis.KeyScript;
import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import cacheguard.redis.Tokens;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** L2: one domain's stamped copies in Redis, and their rebuild locks. */
public final class L2Cache {

    /** Outlasts a load, and is what a dead holder costs. */
    public static final Duration LOCK_TTL = Duration.ofSeconds(3);

    private static final byte[] LOCK_MILLIS = digits(LOCK_TTL.toMillis());
    private static final byte[] MOST_BYTES = digits(Document.LARGE);
    private static final int LARGE_READS = 8;
    private static final byte[] NOTHING = new byte[0];

    public enum Lock {
        WON,
        LOST,
        NOT_TRIED
    }

    /** What Redis held for a key, and what came of its lock at that same moment. */
    public record Look(Lock lock, Optional<Copy> copy) {}

    private final Domain domain;
    private final RedisLink redis;
    private final RedisKeys keys;

    /** The last of each line of large reads. A whole trip of large copies would not fit the heap. */
    private final Deque<CompletableFuture<?>> largeReads = new ArrayDeque<>();

    public L2Cache(Domain domain, RedisLink redis, RedisKeys keys) {
        this.domain = domain;
        this.redis = redis;
        this.keys = keys;
    }

    public boolean inUse() {
        return domain.policy().l2() && redis.available();
    }

    /** In a cluster a hit must not name the lock, which would stall its trip while the slot migrates. */
    public boolean looksAndLocksAtOnce() {
        return !redis.clustered();
    }

    public boolean fits(Document document) {
        return document.json().length <= domain.policy().maxEntrySize();
    }

    /** Never fails: a Redis that is off or away holds nothing. */
    public CompletableFuture<Optional<Copy>> get(String key) {
        if (!inUse()) {
            return completedFuture(Optional.empty());
        }
        String redisKey = keys.copy(domain.versionedName(), key);
        return redis.send(KeyScript.READ, List.of(redisKey), List.of(MOST_BYTES))
                .thenCompose(reply -> received(redisKey, reply.toBytes()))
                .exceptionally(failure -> Optional.empty());
    }

    /** Looks for a copy with at least this stamp, and tries the lock if there is none or if told to. Fails with Redis. */
    public CompletableFuture<Look> lookOrLock(String key, long minStamp, boolean lockAnyway, byte[] token) {
        List<String> names = copyAndLock(key);
        List<byte[]> arguments = List.of(digits(minStamp), digits(lockAnyway ? 1 : 0), token, LOCK_MILLIS, MOST_BYTES);
        return redis.send(KeyScript.LOOK, names, arguments).thenCompose(reply -> {
            Lock lock = switch (reply.get(0).toInteger()) {
                case 1 -> Lock.WON;
                case 0 -> Lock.LOST;
                default -> Lock.NOT_TRIED;
            };
            return received(names.get(0), reply.get(1).toBytes()).thenApply(copy -> new Look(lock, copy));
        });
    }

    /** Stores the copy unless Redis has a higher stamp, and releases the lock if the token holds it. */
    public void store(String key, byte[] token, Copy copy, long ttlMillis) {
        Document document = copy.document();
        if (document != null && !fits(document)) {
            domain.metrics().count(CacheEvent.OVERSIZED_COPIES);
            unlock(key, token);
            return;
        }
        List<String> names = copyAndLock(key);
        byte[] value = CopyCodec.encode(names.get(0), copy);
        redis.tell(KeyScript.STORE, names, List.of(token, value, digits(Math.max(1, ttlMillis))));
    }

    public void unlock(String key, byte[] token) {
        redis.tell(KeyScript.STORE, copyAndLock(key), List.of(token, NOTHING, NOTHING));
    }

    /** Reads a value that Redis holds under this name, and has Redis drop one that is no copy. */
    public Optional<Copy> decode(String redisKey, byte[] value) {
        Optional<Copy> copy = CopyCodec.decode(redisKey, value);
        if (copy.isEmpty()) {
            // Garbage might pass for a high stamp, and so resist being replaced.
            domain.metrics().count(CacheEvent.UNREADABLE_COPIES);
            redis.tell(Request.cmd(Command.UNLINK).arg(redisKey));
        }
        return copy;
    }

    private CompletableFuture<Optional<Copy>> received(String redisKey, byte[] value) {
        if (Tokens.isToken(value)) {
            return readLarge(redisKey).thenApply(large -> large.flatMap(bytes -> decode(redisKey, bytes)));
        }
        return completedFuture(value.length == 0 ? Optional.empty() : decode(redisKey, value));
    }

    private synchronized CompletableFuture<Optional<byte[]>> readLarge(String redisKey) {
        CompletableFuture<?> turn = largeReads.size() < LARGE_READS ? completedFuture(true) : largeReads.remove();
        CompletableFuture<Optional<byte[]>> read = turn.thenCompose(ready -> redis.get(redisKey));
        largeReads.add(read.handle((value, failure) -> true));
        return read;
    }

    private List<String> copyAndLock(String key) {
        return List.of(keys.copy(domain.versionedName(), key), keys.lock(domain.versionedName(), key));
    }
}
