package cacheguard.ops.keys;

import cacheguard.UnavailableException;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.cache.runtime.CacheAdmin.KeyState;
import cacheguard.cache.runtime.CacheState;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.CopyCodec;
import cacheguard.redis.RedisConsole;
import cacheguard.redis.RedisKeys;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Says what the caches hold about one key. It leaves out the value, which may be somebody's private data. */
@Singleton
public record KeyInspector(CacheAdmin caches, RedisConsole redis, RedisKeys names) {

    /**
     * One key. All but {@code l2} is of the instance that answered.
     *
     * @param lastChange the position of its last change in the log, or a later one; null in a short-lived domain
     * @param filter what the Bloom filter says: may-exist, absent, or none if there is no filter to ask
     * @param redis up, or down, in which case {@code l2} is unknown
     */
    public record KeyReport(
            String key,
            UUID instance,
            @Nullable Long lastChange,
            boolean pinned,
            String filter,
            String redis,
            @Nullable CopyReport l1,
            @Nullable CopyReport nullMarker,
            @Nullable CopyReport l2) {}

    /**
     * One copy. Those of a short-lived domain have no stamp, and expire in Redis.
     *
     * @param current whether its stamp covers the last change to its key and to all that it depends on
     * @param found false for a null marker
     */
    record CopyReport(
            @Nullable Long stamp,
            boolean current,
            boolean found,
            int bytes,
            @Nullable Instant freshUntil) {}

    /** Blocks. It loads nothing, and counts as no read. */
    public KeyReport inspect(CacheState cache, String key) {
        Copy inRedis = null;
        String redisState = "up";
        try {
            inRedis = inRedis(names.copy(cache.redisName(), key));
        } catch (UnavailableException away) {
            redisState = "down";
        }
        UUID instance = caches.sync().instance();
        CacheState.Contents contents = cache.contents();
        if (contents == null) {
            CopyReport l2 = inRedis == null
                    ? null
                    : new CopyReport(null, true, inRedis.document() != null, inRedis.bytes(), null);
            return new KeyReport(key, instance, null, false, "none", redisState, null, null, l2);
        }
        KeyState held = caches.key(cache.name(), key);
        String filter = held.ruledOut() ? "absent" : "may-exist";
        return new KeyReport(
                key,
                instance,
                held.lastChange(),
                contents.pins().contains(key),
                contents.filter().ready() ? filter : "none",
                redisState,
                report(held.l1(), held),
                report(held.nullMarker(), held),
                report(inRedis, held));
    }

    private @Nullable Copy inRedis(String name) {
        Response value = redis.send(List.of(Request.cmd(Command.GET).arg(name))).get(0);
        return value == null ? null : CopyCodec.decode(name, value.toBytes()).orElse(null);
    }

    private @Nullable CopyReport report(@Nullable Copy copy, KeyState key) {
        return copy == null
                ? null
                : new CopyReport(
                        copy.stamp(),
                        copy.stamp() >= Math.max(key.lastChange(), caches.lastChange(copy.dependencies())),
                        copy.document() != null,
                        copy.bytes(),
                        Instant.ofEpochMilli(copy.freshUntil()));
    }
}
