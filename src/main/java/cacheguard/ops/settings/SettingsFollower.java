package cacheguard.ops.settings;

import cacheguard.cache.policy.Protocol;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.database.Jdbc;
import cacheguard.ops.audit.AuditEntry;
import cacheguard.ops.audit.AuditLog;
import cacheguard.ops.settings.SettingsStore.Order;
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
    private static final int RECENT_CHANGES = 30;

    private final SettingsStore store;
    private final AuditLog audit;
    private final CacheAdmin caches;
    private final Overrides overrides;

    private volatile List<AuditEntry> recentChanges = List.of();

    // Touched within syncs only.
    private long readUpTo;
    private OffsetDateTime lastOrder;

    SettingsFollower(@DataSource("sync") AgroalDataSource source, CacheAdmin caches, Overrides overrides) {
        Jdbc jdbc = new Jdbc(source);
        this.store = new SettingsStore(jdbc);
        this.audit = new AuditLog(jdbc);
        this.caches = caches;
        this.overrides = overrides;

        this.lastOrder = store.now();
    }

    /** The newest audit entries, from memory. */
    public List<AuditEntry> recentChanges() {
        return recentChanges;
    }

    void start(@Observes @Priority(CacheAdmin.START_PRIORITY - 1) StartupEvent event) {
        caches.onChange(DOMAIN, position -> {
            if (position > readUpTo) {
                read();
            }
        });
    }

    private void read() {
        long position = store.lastPosition();
        overrides.inForce(store.overrides()).forEach(caches::changePolicy);
        List<String> stamped = caches.domains().stream()
                .filter(name -> caches.rules().of(name).protocol() == Protocol.STAMPED)
                .toList();
        stamped.forEach(name -> caches.pin(name, store.pins(name)));
        caches.block(store.blocks());
        recentChanges = audit.before(Long.MAX_VALUE, RECENT_CHANGES);
        for (Order order : store.ordersAfter(lastOrder)) {
            if (stamped.contains(order.domain())) {
                carryOut(order);
            }
            lastOrder = order.at();
        }
        readUpTo = position;
    }

    private void carryOut(Order order) {
        switch (order.task()) {
            case PRELOAD -> caches.preloadSoon(order.domain(), order.keys());
            case REBUILD_FILTER -> caches.rebuildLocalFilter(order.domain());
        }
    }
}
