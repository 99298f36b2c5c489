package cacheguard.cache.coherence;

import cacheguard.database.Jdbc;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The statements on the change log, over the data source given. All of them block. */
@Singleton
public final class ChangeLog {

    /**
     * What a search of the log has found.
     *
     * @param reached the position up to which it has missed nothing
     */
    public record Excerpt(List<Change> changes, long reached) {}

    /**
     * What the database answers to a sync.
     *
     * @param lastPosition the newest position issued
     * @param backlog whether committed changes are still waiting for a position
     * @param settled false for one lease after a restore, while forgotten leases may still run
     * @param others every other lease holder, with the position it last reported
     * @param epoch names this database since all its copies were last outdated
     * @param clockNanos the database's time, by which it judged the leases
     */
    record SyncReply(
            long lastPosition,
            boolean backlog,
            boolean settled,
            Map<UUID, Long> others,
            String epoch,
            long clockNanos) {

        SyncReply unsettled() {
            return new SyncReply(lastPosition, backlog, false, others, epoch, clockNanos);
        }
    }

    /** Keeps each statement far below the sync connection's timeout, however much has piled up. */
    private static final int BATCH = 20_000;

    /** One statement, and so one snapshot: what was pruned unseen comes first, as a change to everything. */
    private static final String CHANGES_AFTER = """
            select pruned_position, '*', null, true from cache_state() where pruned_position > ?
            union all
            (select position, domain, key, adds from cache_change where position > ? order by position limit ?)
            order by 1""";

    private static final String END_OF_BATCH = """
            select position from cache_change where position > ? and position <= ? order by position offset ? limit 1""";

    private static final String CHANGES_OF_DOMAINS = """
            select position, domain, key, adds from cache_change
            where position > ? and position <= ? and domain = any (?) order by position limit ?""";

    private final Jdbc jdbc;

    public ChangeLog(DataSource source) {
        this.jdbc = new Jdbc(source);
    }

    /** Returns the next batch of changes in order, or none at the end of the log. */
    public List<Change> changesAfter(long position) {
        return jdbc.list(CHANGES_AFTER, ChangeLog::change, position, position, BATCH);
    }

    /** Looks through one batch at most for the changes of these domains. Returns nothing if some have been pruned. */
    public Optional<Excerpt> search(long after, long upTo, Set<String> domains, int limit) {
        long end = jdbc.list(END_OF_BATCH, row -> row.getLong(1), after, upTo, BATCH).stream()
                .findFirst()
                .orElse(upTo);
        List<Change> changes =
                jdbc.list(CHANGES_OF_DOMAINS, ChangeLog::change, after, end, domains.toArray(String[]::new), limit);
        // Last, so that it covers a pruning during the search.
        if (jdbc.one("select pruned_position from cache_state()", row -> row.getLong(1)) > after) {
            return Optional.empty();
        }
        return Optional.of(new Excerpt(
                changes, changes.size() < limit ? end : changes.get(limit - 1).position()));
    }

    /** Outdates a key's copies, or with a null key the whole domain's, as a write would. */
    public void append(String domain, @Nullable String key, boolean adds) {
        jdbc.update("insert into cache_pending_change values (?, ?, ?)", domain, key, adds);
    }

    /** Removes a batch of old changes, and returns whether there may be more. */
    boolean prune(Duration retention) {
        return jdbc.one("select cache_prune(?::interval, ?)", row -> row.getLong(1), retention.toString(), BATCH)
                == BATCH;
    }

    long lastPosition() {
        return jdbc.one("select last_position from cache_state()", row -> row.getLong(1));
    }

    boolean allOthersReached(UUID instance, long position) {
        return jdbc.one("select cache_others_reached(?, ?)", row -> row.getBoolean(1), instance, position);
    }

    SyncReply sync(UUID instance, long applied, Duration lease) {
        return jdbc.one(
                "select * from cache_sync(?, ?, ?::interval, ?)",
                ChangeLog::reply,
                instance,
                applied,
                lease.toString(),
                BATCH);
    }

    void releaseLease(UUID instance) {
        jdbc.update("delete from cache_lease where instance = ?", instance);
    }

    private static Change change(ResultSet row) throws SQLException {
        return new Change(row.getLong(1), row.getString(2), row.getString(3), row.getBoolean(4));
    }

    private static SyncReply reply(ResultSet row) throws SQLException {
        UUID[] holders = (UUID[]) row.getArray("holders").getArray();
        Long[] positions = (Long[]) row.getArray("positions").getArray();
        Map<UUID, Long> others = new HashMap<>();
        for (int i = 0; i < holders.length; i++) {
            others.put(holders[i], positions[i]);
        }
        return new SyncReply(
                row.getLong("last_position"),
                row.getBoolean("backlog"),
                row.getBoolean("settled"),
                others,
                row.getString("epoch"),
                TimeUnit.MICROSECONDS.toNanos(row.getLong("clock")));
    }
}
