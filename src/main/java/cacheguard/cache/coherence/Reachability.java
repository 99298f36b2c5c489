package cacheguard.cache.coherence;

import cacheguard.database.DatabaseGuard;
import com.google.common.base.Throwables;
import io.agroal.api.AgroalDataSource;
import jakarta.inject.Singleton;
import java.net.SocketTimeoutException;
import java.util.function.Supplier;
import org.jboss.logging.Logger;

/** Judges from the syncs whether the database can be reached, which decides whether answers are stale. */
@Singleton
class Reachability {

    private static final Logger LOG = Logger.getLogger(Reachability.class);

    private final AgroalDataSource pool;
    private final DatabaseGuard database;
    private volatile boolean reachable = true;

    Reachability(AgroalDataSource pool, DatabaseGuard database) {
        this.database = database;
        this.pool = pool;
    }

    boolean reachable() {
        return reachable;
    }

    /** Runs a sync, and a second one if the first only met a connection that had been cut. */
    <T> T attempt(Supplier<T> sync) {
        if (reachable) {
            try {
                return sync.get();
            } catch (RuntimeException e) {
                if (Throwables.getRootCause(e) instanceof SocketTimeoutException) {
                    throw e;
                }
            }
        }
        T reply = sync.get();
        // What cut this connection will have cut those of the requests too, and each would fail one.
        pool.flush(AgroalDataSource.FlushMode.GRACEFUL);
        if (!reachable) {
            database.syncRecovered();
            reachable = true;
            LOG.info("The database is answering again");
        }
        return reply;
    }

    void failed(Throwable failure) {
        database.syncFailed(failure);
        if (reachable) {
            reachable = false;
            LOG.warnf("Cannot reach the database to learn of changes: %s", failure.getMessage());
        }
    }
}
