package cacheguard.ops.audit;

import static java.util.Objects.requireNonNull;

import cacheguard.Service;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.auth.Caller;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.Startup;
import jakarta.inject.Singleton;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The one way in which operators change anything: with an audit entry, and on every instance. Every method blocks. */
@Startup // Registers the counters before the first change, which an alert would otherwise miss.
@Singleton
public class Auditor {

    private final AuditLog log;
    private final DatabaseGuard database;
    private final CacheAdmin caches;
    private final Caller caller;
    private final ObjectMapper mapper;
    private final Map<Action, Counter> counters = new EnumMap<>(Action.class);

    Auditor(
            AuditLog log,
            DatabaseGuard database,
            CacheAdmin caches,
            Caller caller,
            ObjectMapper mapper,
            MeterRegistry registry) {
        this.log = log;
        this.database = database;
        this.caches = caches;
        this.caller = caller;
        this.mapper = mapper;
        for (Action action : Action.values()) {
            counters.put(action, registry.counter(Service.NAME + ".admin.changes", "action", action.label()));
        }
    }

    /** Commits the statements together with their entry, and returns once every instance that syncs has applied them. */
    public void commit(Action action, String target, Object details, Runnable statements) {
        String actor = caller.subject();
        String json = mapper.valueToTree(details).toString();
        database.run(
                        Lane.ADMIN,
                        () -> QuarkusTransaction.requiringNew().run(() -> {
                            log.append(actor, action, target, json);
                            statements.run();
                        }))
                .await()
                .indefinitely();
        caches.awaitVisible();
        requireNonNull(counters.get(action)).increment();
    }

    /** For work outside the database, which must follow its entry so that none goes unrecorded. */
    public void record(Action action, String target, Object details) {
        commit(action, target, details, () -> {});
    }

    List<AuditEntry> before(long id, int limit) {
        return database.call(Lane.ADMIN, () -> log.before(id, limit)).await().indefinitely();
    }
}
