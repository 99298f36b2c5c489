package cacheguard.ops.audit;

import cacheguard.Service;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import cacheguard.http.auth.Caller;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;

/** The one way in which operators change anything: with an audit entry, and on every instance. Every method blocks. */
@Singleton
public record Auditor(
        AuditLog log,
        DatabaseGuard database,
        CacheAdmin caches,
        Caller caller,
        ObjectMapper mapper,
        MeterRegistry registry) {

    /** Registers the counters before the first change, which an alert would otherwise miss. */
    void start(@Observes StartupEvent event) {
        Stream.of(Action.values()).forEach(this::counter);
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
        counter(action).increment();
    }

    /** For work outside the database, which must follow its entry so that none goes unrecorded. */
    public void record(Action action, String target, Object details) {
        commit(action, target, details, () -> {});
    }

    List<AuditEntry> before(long id, int limit) {
        return database.call(Lane.ADMIN, () -> log.before(id, limit)).await().indefinitely();
    }

    private Counter counter(Action action) {
        return registry.counter(Service.NAME + ".admin.changes", "action", action.label());
    }
}
