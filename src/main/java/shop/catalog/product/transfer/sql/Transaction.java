package shop.catalog.product.transfer.sql;

import cacheguard.database.Jdbc;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** One long transaction in plain JDBC. Closing it rolls back what was not committed, and returns the connection. */
public final class Transaction implements AutoCloseable {

    private static final int ROWS_PER_FETCH = 200;
    private static final long BYTES_PER_FETCH = 8 * 1024 * 1024;

    /** The driver fetches by rows, so the largest product decides how many. Its other fields are short. */
    private static final String LARGEST_PRODUCT = """
            select max(octet_length(concat(description, attributes, to_json(tags), to_json(images)))) from %s""";

    public interface RowHandler {
        void accept(ResultSet row) throws SQLException, IOException;
    }

    private final Connection connection;

    public Transaction(DataSource source) throws SQLException {
        connection = source.getConnection();
        connection.setAutoCommit(false);
    }

    /** Runs a statement and returns the number of rows it changed. */
    public long execute(String sql, @Nullable Object... arguments) throws SQLException {
        try (PreparedStatement statement = Jdbc.prepare(connection, sql, arguments)) {
            statement.execute();
            return statement.getLargeUpdateCount();
        }
    }

    /** Streams a query's short rows through a cursor. */
    public void forEach(String sql, RowHandler handler, Object... arguments) throws SQLException, IOException {
        stream(sql, ROWS_PER_FETCH, handler, arguments);
    }

    /** Streams a query over a table with the columns of a product, a few megabytes at a time. */
    public void forEachProduct(String table, String sql, RowHandler handler) throws SQLException, IOException {
        long fitting = BYTES_PER_FETCH / Math.max(1, number(LARGEST_PRODUCT.formatted(table)));
        stream(sql, (int) Math.max(1, Math.min(ROWS_PER_FETCH, fitting)), handler);
    }

    /** Runs a query that gives one number. */
    public long number(String sql) throws SQLException {
        try (PreparedStatement statement = Jdbc.prepare(connection, sql);
                ResultSet rows = statement.executeQuery()) {
            rows.next();
            return rows.getLong(1);
        }
    }

    /** Whether there is any row in what follows {@code from}. */
    public boolean exists(String rows) throws SQLException {
        return number("select exists (select from " + rows + ")::int") > 0;
    }

    /** Starts a {@code COPY}, which must be ended or cancelled before anything else can run. */
    public CopyIn copyIn(String sql) throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
    }

    public void commit() throws SQLException {
        connection.commit();
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            connection.rollback();
        }
    }

    private void stream(String sql, int rowsPerFetch, RowHandler handler, Object... arguments)
            throws SQLException, IOException {
        try (PreparedStatement statement = Jdbc.prepare(connection, sql, arguments)) {
            statement.setFetchSize(rowsPerFetch);
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    handler.accept(rows);
                }
            }
        }
    }
}
