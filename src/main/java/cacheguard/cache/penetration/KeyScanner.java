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

    /** Whether a change to this table is logged for this domain. */
    public boolean tracks(String domain, String table) {
        return jdbc.one(
                "select exists (select from cache_source where domain = ? and source = to_regclass(?))",
                row -> row.getBoolean(1),
                domain,
                table);
    }

    public List<String> first(String domain, int limit) {
        return jdbc.list(
                "select distinct * from (" + keysQuery(domain) + " limit ?) keys", row -> row.getString(1), limit);
    }

    /** At least the number of keys: one that several rows share counts for each. */
    long count(String domain) {
        return jdbc.one("select count(*) from (" + keysQuery(domain) + ") keys", row -> row.getLong(1));
    }

    /** Streams every key through a cursor, in one snapshot taken after this call. */
    void forEach(String domain, Consumer<String> action) {
        String query = keysQuery(domain);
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

    private String keysQuery(String domain) {
        return jdbc.one("select cache_keys_query(?)", row -> Optional.ofNullable(row.getString(1)), domain)
                .orElseThrow(() -> new IllegalStateException("No table is tracked for " + domain));
    }
}
