package cacheguard.cache.coherence;

import cacheguard.cache.coherence.ChangeLog.SyncReply;
import cacheguard.database.Jdbc;
import cacheguard.support.Database;
import cacheguard.support.Unchecked;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import javax.sql.PooledConnection;
import org.postgresql.ds.PGConnectionPoolDataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** Follows the log over one connection, as an instance does. A change is its key, with {@code +} if it may add one. */
final class LogReader implements AutoCloseable {

    static final Duration LEASE = Duration.ofMinutes(1);

    final UUID instance = UUID.randomUUID();
    final ChangeLog log;
    final Jdbc session;
    Duration lease = LEASE;
    long applied;
    String epoch;

    private final PGConnectionPoolDataSource server = new PGConnectionPoolDataSource();
    private PooledConnection connection;

    LogReader(Database database) {
        server.setUrl(database.jdbcUrl());
        server.setUser(database.user());
        server.setPassword(database.password());
        reconnect();
        PGSimpleDataSource source = new PGSimpleDataSource() {
            @Override
            public Connection getConnection() throws SQLException {
                return connection.getConnection();
            }
        };
        log = new ChangeLog(source);
        session = new Jdbc(source);
    }

    /** After the connection has ended. */
    void reconnect() {
        connection = Unchecked.get(server::getPooledConnection);
    }

    List<String> sync() {
        SyncReply reply = log.sync(instance, applied, lease);
        epoch = reply.epoch();
        List<String> seen = new ArrayList<>();
        while (applied < reply.lastPosition()) {
            for (Change change : log.changesAfter(applied)) {
                String whole = change.domain().equals(Change.EVERY_DOMAIN) ? "everything" : change.domain();
                seen.add((change.adds() ? "+" : "") + (change.key() == null ? whole : change.key()));
                applied = change.position();
            }
        }
        return seen;
    }

    @Override
    public void close() {
        Unchecked.run(connection::close);
    }
}
