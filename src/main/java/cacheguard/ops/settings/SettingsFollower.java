package cacheguard.ops.settings;

import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.penetration.Blocks;
import cacheguard.cache.penetration.ClientLimit;
import cacheguard.cache.runtime.CacheLifecycle;
import cacheguard.cache.runtime.CacheRegistry;
import cacheguard.cache.runtime.ManagedCache;
import cacheguard.cache.runtime.Upkeep;
import cacheguard.database.Jdbc;
import cacheguard.ops.audit.AuditEntry;
import cacheguard.ops.audit.AuditLog;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import io.quarkus.runtime.StartupEvent;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.OffsetDateTime;
import java.util.List;

/**
 * Applies what operators have set to this instance.
 *
 * <p>Their tables are under the change log, and are read again within the sync that brings a change to them. So a
 * change is in force wherever it has been acknowledged, and the first sync applies them all before any request.
 */
@Singleton
public class SettingsFollower {

    private static final String DOMAIN = "operations";
    private static final int RECENT_CHANGES = 10;

    private final SettingsStore store;
    private final AuditLog audit;
    private final CacheRegistry caches;
    private final Overrides overrides;
    private final Blocks blocks;
    private volatile List<AuditEntry> recentChanges = List.of();

    // Touched within syncs only.
    private long readUpTo;
    private OffsetDateTime lastOrder;

    SettingsFollower(
            @DataSource("sync") AgroalDataSource source,
            CacheRegistry caches,
            Overrides overrides,
            ClientLimit clients) {
        Jdbc jdbc = new Jdbc(source);
        this.store = new SettingsStore(jdbc);
        this.audit = new AuditLog(jdbc);
        this.caches = caches;
        this.overrides = overrides;
        this.blocks = clients.blocks();
        this.lastOrder = store.now();
    }

    /** The newest audit entries, from memory. */
    public List<AuditEntry> recentChanges() {
        return recentChanges;
    }

    void start(@Observes @Priority(CacheLifecycle.START_PRIORITY - 1) StartupEvent event, ChangeIndex index) {
        index.follow(DOMAIN).onChange(change -> {
            if (change.position() > readUpTo) {
                read();
            }
        });
    }

    private void read() {
        long position = store.lastPosition();
        overrides
                .inForce(store.overrides())
                .forEach((name, policy) -> caches.domain(name).changePolicy(policy));
        for (ManagedCache cache : caches.all()) {
            cache.upkeep().ifPresent(upkeep -> upkeep.preloader().pin(store.pins(cache.name())));
        }
        blocks.replace(store.blocks());
        recentChanges = audit.before(Long.MAX_VALUE, RECENT_CHANGES);
        for (Order order : store.ordersAfter(lastOrder)) {
            caches.find(order.domain()).flatMap(ManagedCache::upkeep).ifPresent(upkeep -> carryOut(order, upkeep));
            lastOrder = order.at();
        }
        readUpTo = position;
    }

    private static void carryOut(Order order, Upkeep upkeep) {
        switch (order.task()) {
            case PRELOAD -> upkeep.preloader().order(order.keys());
            case REBUILD_FILTER -> upkeep.stores().localFilter().rebuildSoon();
        }
    }
}
