package cacheguard.database;

import cacheguard.async.Threads;
import io.agroal.pool.ConnectionHandler;
import io.agroal.pool.wrapper.ConnectionWrapper;
import java.sql.Connection;
import java.sql.SQLException;
import org.jboss.logging.Logger;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.QueryExecutor;

/** A connection that is out of its pool. Only this class knows the insides of the pool and the driver. */
record HeldConnection(ConnectionHandler handler) {

    private static final Logger LOG = Logger.getLogger(HeldConnection.class);

    static HeldConnection of(Connection pooled) {
        return new HeldConnection(((ConnectionWrapper) pooled).getHandler());
    }

    /** For one that its borrower will never get. The pool would lend it again while a transaction still has it. */
    void giveBack() {
        discard();
        try {
            handler.connectionWrapper().close();
        } catch (SQLException e) {
            LOG.debug("The connection was broken already", e);
        }
    }

    /** Closing the socket frees the thread, even of a hung server. A server that is well must also be told to stop. */
    void cancel() {
        discard();
        // Closing a TLS socket and asking to cancel can both block on a hung server.
        Threads.named("origin-cancel")
                .newThread(() -> {
                    driver().abort();
                    try {
                        driver().sendQueryCancel();
                    } catch (SQLException e) {
                        LOG.debug("The statement is left to its own timeout", e);
                    }
                })
                .start();
    }

    /** For one on which nothing is under way. */
    void close() {
        discard();
        driver().abort();
    }

    /** Has the pool close it on its return, instead of lending it again. */
    private void discard() {
        handler.setState(ConnectionHandler.State.FLUSH);
    }

    private QueryExecutor driver() {
        return ((BaseConnection) handler.rawConnection()).getQueryExecutor();
    }
}
