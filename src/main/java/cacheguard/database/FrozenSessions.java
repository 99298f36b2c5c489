package cacheguard.database;

import cacheguard.UnavailableException;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import org.jboss.logging.Logger;

/**
 * Frees the locks of an instance that froze halfway through sending a statement or reading its result. PostgreSQL
 * takes such a session for active, so its idle timeout does not apply, and its statement timeout cannot interrupt it.
 */
@Singleton
record FrozenSessions(Jdbc jdbc, DatabaseGuard database) {

    private static final Logger LOG = Logger.getLogger(FrozenSessions.class);

    /** Only the request pool has this application name. */
    private static final String END = """
            select pg_terminate_backend(pid) from pg_stat_activity
            where datname = current_database() and usename = session_user and application_name = 'cacheguard-lanes'
                and state = 'active' and wait_event in ('ClientRead', 'ClientWrite')
                and state_change < now() - interval '3 seconds'""";

    @Scheduled(every = "1s", delayed = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
    Uni<Void> end() {
        return database.run(Lane.ADMIN, () -> {
                    int ended = jdbc.list(END, row -> true).size();
                    if (ended > 0) {
                        LOG.warnf("Ended %d database sessions of an instance that had stopped answering", ended);
                    }
                })
                .onFailure(UnavailableException.class)
                .recoverWithNull();
    }
}
