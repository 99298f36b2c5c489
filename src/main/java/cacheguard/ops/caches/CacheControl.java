package cacheguard.ops.caches;

import cacheguard.cache.KeyFormat;
import cacheguard.cache.coherence.Reconciler;
import cacheguard.cache.policy.PolicyRules;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.cache.runtime.CacheState;
import cacheguard.http.problem.ProblemException;
import cacheguard.ops.audit.Action;
import cacheguard.ops.audit.Auditor;
import cacheguard.ops.keys.BigKeys;
import cacheguard.ops.keys.KeyInspector;
import cacheguard.ops.settings.Overrides;
import cacheguard.ops.settings.SettingsStore;
import cacheguard.ops.settings.SettingsStore.Order;
import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What operators do to a cache. Every method blocks until the change is in force on every instance. */
@Singleton
record CacheControl(
        CacheAdmin caches,
        Auditor auditor,
        Overrides overrides,
        RedisLink redis,
        RedisKeys redisKeys,
        KeyInspector inspector,
        BigKeys bigKeys,
        SettingsStore store) {

    private static final KeyFormat<String> KEYS = KeyFormat.text(255);
    private static final int MAX_PINS = 1000;
    private static final Duration SCAN_TIME = Duration.ofSeconds(5);

    /** Throws a 404 for an unknown name. */
    CacheState cache(String name) {
        if (!caches.domains().contains(name)) {
            throw ProblemException.notFound("There is no such cache. There are: " + caches.domains());
        }
        return caches.state(name);
    }

    KeyInspector.KeyReport inspect(CacheState cache, String key) {
        return inspector.inspect(cache, KEYS.require("key", key));
    }

    void changePolicy(CacheState cache, JsonNode patch) {
        // The audit entry's lock is held by now, so no other patch can claim the same part of the heap.
        auditor.commit(
                Action.POLICY,
                cache.name(),
                patch,
                () -> store.saveOverrides(cache.name(), overrides.patched(store.overrides(), cache.name(), patch)));
    }

    void flush(CacheState cache) {
        auditor.commit(Action.FLUSH, cache.name(), Map.of(), () -> caches.outdate(cache.name(), null));
        outliveShortLivedCopies(cache);
    }

    /** The key's copy in Redis goes too, since it may be a big one. */
    void evict(CacheState cache, String key) {
        KEYS.require("key", key);
        auditor.commit(Action.EVICT, cache.name(), Map.of("key", key), () -> caches.outdate(cache.name(), key));
        redis.send(Request.cmd(Command.UNLINK).arg(redisKeys.copy(cache.redisName(), key)))
                .handle((removed, failure) -> true)
                .join();
        outliveShortLivedCopies(cache);
    }

    /** Returns when this instance has the keys. The others follow at once, mostly from Redis. */
    long preload(CacheState cache, List<String> keys) {
        String name = stamped(cache, "keys", keys);
        auditor.commit(
                Action.PRELOAD, name, Map.of("keys", keys.size()), () -> store.order(name, Order.Task.PRELOAD, keys));
        return caches.preload(name, keys);
    }

    void rebuildFilter(CacheState cache) {
        String name = stamped(cache, "keys", List.of());
        auditor.commit(
                Action.REBUILD_FILTER, name, Map.of(), () -> store.order(name, Order.Task.REBUILD_FILTER, List.of()));
        caches.rebuildRedisFilter(name);
    }

    Reconciler.Outcome reconcile(CacheState cache, List<String> keys) {
        String name = stamped(cache, "keys", keys);
        auditor.record(Action.RECONCILE, name, Map.of("keys", keys.size()));
        return caches.reconcile(name, keys);
    }

    void pin(CacheState cache, String key) {
        String name = stamped(cache, "key", List.of(key));
        auditor.commit(Action.PIN, name, Map.of("key", key), () -> {
            store.pin(name, key);
            if (store.pins(name).size() > MAX_PINS) {
                throw ProblemException.conflict("A cache takes at most " + MAX_PINS + " pins.");
            }
        });
        caches.preload(name, List.of(key));
    }

    void unpin(CacheState cache, String key) {
        KEYS.require("key", key);
        auditor.commit(Action.UNPIN, cache.name(), Map.of("key", key), () -> store.unpin(cache.name(), key));
    }

    BigKeys.Scan listBigKeys(CacheState cache) {
        return bigKeys.scan(cache, SCAN_TIME);
    }

    BigKeys.Scan removeBigKeys(CacheState cache) {
        auditor.record(Action.REMOVE_BIG_KEYS, cache.name(), Map.of());
        return bigKeys.removeOversized(cache, SCAN_TIME);
    }

    /** Such copies ignore the log, but none lasts a second: not in Redis, in any process, or in a load under way. */
    private void outliveShortLivedCopies(CacheState cache) {
        if (cache.contents() == null) {
            Uninterruptibles.sleepUninterruptibly(PolicyRules.SHORT_LIFE);
        }
    }

    /** Returns the cache's name, or throws a 409 if it is short-lived and a 400 if a key could not be stored. */
    private static String stamped(CacheState cache, String field, List<String> keys) {
        if (cache.contents() == null) {
            throw ProblemException.conflict("The copies of " + cache.name()
                    + " last a second, so it has no preload, pins, filter or reconciliation.");
        }
        keys.forEach(key -> KEYS.require(field, key));
        return cache.name();
    }
}
