package cacheguard.cache.penetration;

import cacheguard.cache.coherence.Change;
import cacheguard.cache.coherence.ChangeLog;
import cacheguard.database.Jdbc;
import io.agroal.api.AgroalDataSource;
import io.quarkus.agroal.DataSource;
import jakarta.inject.Singleton;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Lists a domain's keys from the very tables and expressions that the change log watches, so that the two cannot
 * disagree. Every method blocks.
 */
@Singleton
public class KeyScanner {

    private static final int FETCH_SIZE = 10_000;

    private final AgroalDataSource source;
    private final Jdbc jdbc;
    private final ChangeLog log;

    KeyScanner(@DataSource("bulk") AgroalDataSource source) {
        this.source = source;
        this.jdbc = new Jdbc(source);
        this.log = new ChangeLog(source);
    }

    public boolean tracked(String domain) {
        return keysQuery(domain).isPresent();
    }

    public List<String> first(String domain, int limit) {
        return jdbc.list(
                "select distinct * from (" + requireQuery(domain) + " limit ?) keys", row -> row.getString(1), limit);
    }

    /** At least the number of keys: one that several rows share counts for each. */
    long count(String domain) {
        return jdbc.one("select count(*) from (" + requireQuery(domain) + ") keys", row -> row.getLong(1));
    }

    /** Streams every key through a cursor, in one snapshot taken after this call. */
    void forEach(String domain, Consumer<String> action) {
        String query = requireQuery(domain);
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement(query)) {
            connection.setAutoCommit(false);
            statement.setFetchSize(FETCH_SIZE);
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    action.accept(rows.getString(1));
                }
            } finally {
                connection.rollback();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    List<Change> changesAfter(long position) {
        return log.changesAfter(position);
    }

    private String requireQuery(String domain) {
        return keysQuery(domain).orElseThrow(() -> new IllegalStateException("No table is tracked for " + domain));
    }

    private Optional<String> keysQuery(String domain) {
        return jdbc.one("select cache_keys_query(?)", row -> Optional.ofNullable(row.getString(1)), domain);
    }
}
