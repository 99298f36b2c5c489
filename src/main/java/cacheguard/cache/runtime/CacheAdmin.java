package cacheguard.cache.runtime;

import static java.util.Objects.requireNonNull;

import cacheguard.async.Time;
import cacheguard.cache.Dependency;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.ChangeLog;
import cacheguard.cache.coherence.Coherence;
import cacheguard.cache.coherence.Reconciler;
import cacheguard.cache.metrics.Activity;
import cacheguard.cache.metrics.Tally;
import cacheguard.cache.penetration.ClientLimit;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.Rulebook;
import cacheguard.cache.runtime.ManagedCache.Upkeep;
import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.Stores;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** The operators' one way into the caches of this instance. Pins, preloads and filters are for stamped domains only. */
@Singleton
public record CacheAdmin(
        CacheRegistry registry,
        CacheLifecycle lifecycle,
        Coherence coherence,
        ChangeIndex index,
        ChangeLog log,
        ClientLimit clientLimit,
        Time time) {

    /** How this instance stands with the database and the other instances. */
    public record Sync(UUID instance, Set<UUID> others, boolean databaseReachable, boolean broadcastWorking) {}

    /**
     * What this instance holds about one key of a stamped domain, outdated or not.
     *
     * @param ruledOut whether its Bloom filter says that the key does not exist
     */
    public record KeyState(
            long lastChange,
            boolean ruledOut,
            @Nullable Copy l1,
            @Nullable Copy nullMarker) {}

    /** An observer of the start with a lower priority runs before the first sync. */
    public static final int START_PRIORITY = 2000;

    private static final int RECONCILED_AT_ONCE = 1000;

    /** In order of name. */
    public List<String> domains() {
        return registry.all().stream().map(cache -> cache.domain().name()).toList();
    }

    public List<CacheState> states() {
        return registry.all().stream().map(CacheState::of).toList();
    }

    public CacheState state(String domain) {
        return CacheState.of(registry.get(domain));
    }

    /** The last 10 seconds, second by second. */
    public List<Activity> activity(String domain) {
        return registry.get(domain).domain().traffic().window(time.nanos());
    }

    public Sync sync() {
        return new Sync(
                coherence.instance(), coherence.others(), coherence.databaseReachable(), coherence.broadcastWorking());
    }

    public boolean warmed() {
        return lifecycle.warmed();
    }

    public boolean holds(String domain, String key) {
        return upkeep(domain).stores().held(key) != null;
    }

    public KeyState key(String domain, String key) {
        Stores stores = upkeep(domain).stores();
        return new KeyState(
                stores.changes().lastChange(key),
                stores.localFilter().rulesOut(key),
                stores.l1().inspect(key),
                stores.markers().inspect(key));
    }

    /** The position of the last change to any of these. */
    public long lastChange(List<Dependency> dependencies) {
        return index.lastChange(dependencies);
    }

    /** Who has read keys that the database does not have, in the last 10 seconds. */
    public Tally emptyLoadsByClient() {
        return clientLimit.suspects().slice(time.nanos());
    }

    public Map<String, Instant> blocks() {
        return clientLimit.blocks().inForce();
    }

    public void block(Map<String, Instant> clients) {
        clientLimit.blocks().replace(clients);
    }

    public Rulebook rules() {
        return registry.rules();
    }

    public void changePolicy(String domain, CachePolicy policy) {
        registry.get(domain).domain().changePolicy(policy);
    }

    public void pin(String domain, List<String> keys) {
        upkeep(domain).preloader().pin(keys);
    }

    /** Blocks. With no keys it takes the pinned and the most read. Returns how many exist. */
    public long preload(String domain, List<String> keys) {
        return upkeep(domain).preloader().preload(keys);
    }

    public void preloadSoon(String domain, List<String> keys) {
        upkeep(domain).preloader().order(keys);
    }

    public void rebuildLocalFilter(String domain) {
        upkeep(domain).stores().localFilter().rebuildSoon();
    }

    public void rebuildRedisFilter(String domain) {
        upkeep(domain).stores().redisFilter().rebuildSoon();
    }

    /** Blocks. With no keys it takes a sample. */
    public Reconciler.Outcome reconcile(String domain, List<String> keys) {
        // The sample is drawn from slices that have ended, and should include the latest reads.
        registry.get(domain).domain().traffic().slice(time.nanos());
        Reconciler reconciler = upkeep(domain).reconciler();
        return reconciler.reconcile(keys.isEmpty() ? reconciler.sample(RECONCILED_AT_ONCE) : keys);
    }

    /** Outdates a key, or with null the domain, when the caller's transaction commits. A key also counts as added. */
    public void outdate(String domain, @Nullable String key) {
        log.append(domain, key, key != null);
    }

    /** Blocks until what was committed is in force on every instance that syncs, this one included. */
    public void awaitVisible() {
        coherence.awaitVisible().await().indefinitely();
        // That wait ends after a lease even if this instance has not synced.
        coherence.renewLease().join();
    }

    /** The listener gets the position of each change to the domain, within the sync that brings it. */
    public void onChange(String domain, LongConsumer listener) {
        index.follow(domain).onChange(change -> listener.accept(change.position()));
    }

    private Upkeep upkeep(String domain) {
        return requireNonNull(registry.get(domain).upkeep(), domain);
    }
}
