package cacheguard.ops.caches;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.cache.avalanche.Preloader;
import cacheguard.cache.coherence.ChangeLog;
import cacheguard.cache.coherence.Reconciler;
import cacheguard.cache.policy.PolicyRules;
import cacheguard.cache.runtime.CacheRegistry;
import cacheguard.cache.runtime.ManagedCache;
import cacheguard.cache.runtime.Upkeep;
import cacheguard.cache.strategy.Infrastructure;
import cacheguard.cache.strategy.Stores;
import cacheguard.database.Jdbc;
import cacheguard.http.cached.KeyFormat;
import cacheguard.http.problem.ProblemException;
import cacheguard.ops.audit.Action;
import cacheguard.ops.audit.Auditor;
import cacheguard.ops.settings.Order;
import cacheguard.ops.settings.Overrides;
import cacheguard.ops.settings.SettingsStore;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.agroal.api.AgroalDataSource;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;

/** What operators do to a cache. Every method blocks until the change is in force on every instance. */
@Singleton
class CacheControl {

    private static final KeyFormat KEYS = KeyFormat.text(255);
    private static final int MAX_PINS = 1000;
    private static final int KEYS_PER_QUERY = 500;
    private static final int RECONCILED_AT_ONCE = 1000;

    private final CacheRegistry caches;
    private final Auditor auditor;
    private final Overrides overrides;
    private final Infrastructure shared;
    private final SettingsStore store;
    private final ChangeLog log;

    CacheControl(
            CacheRegistry caches, Auditor auditor, Overrides overrides, Infrastructure shared, AgroalDataSource pool) {
        this.caches = caches;
        this.auditor = auditor;
        this.overrides = overrides;
        this.shared = shared;
        this.store = new SettingsStore(new Jdbc(pool));
        this.log = new ChangeLog(pool);
    }

    /** Throws a 404 for an unknown name. */
    ManagedCache cache(String name) {
        return caches.find(name)
                .orElseThrow(() -> ProblemException.notFound("There is no such cache. There are: " + caches.domains()));
    }

    void changePolicy(ManagedCache cache, JsonNode patch) {
        // The audit entry's lock is held by now, so no other patch can claim the same part of the heap.
        auditor.commit(
                Action.POLICY,
                cache.name(),
                patch,
                () -> store.saveOverrides(cache.name(), overrides.patched(store.overrides(), cache.name(), patch)));
    }

    void flush(ManagedCache cache) {
        auditor.commit(Action.FLUSH, cache.name(), Map.of(), () -> log.append(cache.name(), null, false));
        outliveShortLivedCopies(cache);
    }

    /** The key counts as added, in case a filter has missed it. Its copy in Redis goes too, which may be a big one. */
    void evict(ManagedCache cache, String key) {
        KEYS.require("key", key);
        auditor.commit(Action.EVICT, cache.name(), Map.of("key", key), () -> log.append(cache.name(), key, true));
        shared.redis()
                .send(Request.cmd(Command.UNLINK).arg(shared.keys().copy(cache.name(), key)))
                .handle((removed, failure) -> true)
                .join();
        outliveShortLivedCopies(cache);
    }

    /** Returns when this instance has the keys. The others follow at once, mostly from Redis. */
    long preload(ManagedCache cache, List<String> keys) {
        Preloader preloader = upkeep(cache).preloader();
        requireLoadable(cache, "keys", keys);
        auditor.commit(
                Action.PRELOAD,
                cache.name(),
                Map.of("keys", keys.size()),
                () -> store.order(cache.name(), Order.Task.PRELOAD, keys));
        return load(preloader, keys);
    }

    void rebuildFilter(ManagedCache cache) {
        Stores stores = upkeep(cache).stores();
        auditor.commit(
                Action.REBUILD_FILTER,
                cache.name(),
                Map.of(),
                () -> store.order(cache.name(), Order.Task.REBUILD_FILTER, List.of()));
        stores.sharedFilter().rebuildSoon();
    }

    Reconciler.Outcome reconcile(ManagedCache cache, List<String> keys) {
        Reconciler reconciler = upkeep(cache).reconciler();
        requireLoadable(cache, "keys", keys);
        auditor.record(Action.RECONCILE, cache.name(), Map.of("keys", keys.size()));
        cache.domain().traffic().slice(shared.time().nanos());
        return reconciler.reconcile(keys.isEmpty() ? reconciler.sample(RECONCILED_AT_ONCE) : keys);
    }

    void pin(ManagedCache cache, String key) {
        Preloader preloader = upkeep(cache).preloader();
        requireLoadable(cache, "key", List.of(key));
        auditor.commit(Action.PIN, cache.name(), Map.of("key", key), () -> {
            store.pin(cache.name(), key);
            if (store.pins(cache.name()).size() > MAX_PINS) {
                throw ProblemException.conflict("A cache takes at most " + MAX_PINS + " pins.");
            }
        });
        load(preloader, List.of(key));
    }

    void unpin(ManagedCache cache, String key) {
        KEYS.require("key", key);
        auditor.commit(Action.UNPIN, cache.name(), Map.of("key", key), () -> store.unpin(cache.name(), key));
    }

    private static long load(Preloader preloader, List<String> keys) {
        try {
            return preloader.preload(keys);
        } catch (CompletionException wrapped) {
            Throwables.throwIfUnchecked(Futures.cause(wrapped));
            throw wrapped;
        }
    }

    /** Such copies ignore the log, but none lasts a second: not in Redis, in any process, or in a load under way. */
    private void outliveShortLivedCopies(ManagedCache cache) {
        if (cache.upkeep().isEmpty()) {
            shared.loop().after(PolicyRules.SHORT_LIFE).join();
        }
    }

    /** Only the loader knows what its keys look like, and one that it throws on would fail a batch of readers. */
    private static void requireLoadable(ManagedCache cache, String field, List<String> keys) {
        keys.forEach(key -> KEYS.require(field, key));
        try {
            Lists.partition(keys, KEYS_PER_QUERY).forEach(cache.loader()::load);
        } catch (UnavailableException outage) {
            throw outage;
        } catch (RuntimeException refused) {
            throw ProblemException.invalid(field, "must be spelt as the keys of " + cache.name() + " are");
        }
    }

    private static Upkeep upkeep(ManagedCache cache) {
        return cache.upkeep()
                .orElseThrow(() -> ProblemException.conflict("The copies of " + cache.name()
                        + " last a second, so it has no preload, pins, filter or reconciliation."));
    }
}
