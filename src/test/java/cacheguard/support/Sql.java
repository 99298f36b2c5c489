package cacheguard.support;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.postgresql.ds.PGSimpleDataSource;

/** Plain SQL behind the service's back, as another program would send it. Each call commits by itself. */
public final class Sql {

    private interface Reader<T> {
        T read(PreparedStatement executed) throws SQLException;
    }

    private final PGSimpleDataSource source = new PGSimpleDataSource();

    Sql(Database database) {
        source.setUrl(database.jdbcUrl());
        source.setUser(database.user());
        source.setPassword(database.password());
    }

    /** The database of the application under {@code @QuarkusTest} or {@code @QuarkusIntegrationTest}. */
    public static Sql shared() {
        return SharedServers.database().sql();
    }

    /** A new connection, for holding a transaction or a lock. The caller closes it. */
    public Connection connect() {
        return Unchecked.get(source::getConnection);
    }

    /** Runs a statement in a transaction that keeps its locks until the connection is committed or closed. */
    public Connection begin(String statement) {
        return Unchecked.get(() -> {
            Connection connection = connect();
            connection.setAutoCommit(false);
            try (Statement locking = connection.createStatement()) {
                locking.execute(statement);
            }
            return connection;
        });
    }

    /** Returns the number of rows changed. */
    public int execute(String sql, Object... arguments) {
        return run(sql, arguments, PreparedStatement::getUpdateCount);
    }

    /** What follows the prefix in each of this database's names in Redis. */
    public String epoch() {
        return queryString("select epoch from cache_log_state");
    }

    public long queryLong(String sql, Object... arguments) {
        return Long.parseLong(queryString(sql, arguments));
    }

    public String queryString(String sql, Object... arguments) {
        return queryStrings(sql, arguments).get(0);
    }

    /** The first column of every row, as text. */
    public List<String> queryStrings(String sql, Object... arguments) {
        return run(sql, arguments, statement -> {
            List<String> values = new ArrayList<>();
            ResultSet rows = statement.getResultSet();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        });
    }

    private <T> T run(String sql, Object[] arguments, Reader<T> reader) {
        return Unchecked.get(() -> {
            try (Connection connection = connect();
                    PreparedStatement statement = connection.prepareStatement(sql)) {
                for (int i = 0; i < arguments.length; i++) {
                    statement.setObject(i + 1, arguments[i]);
                }
                statement.execute();
                return reader.read(statement);
            }
        });
    }
}
