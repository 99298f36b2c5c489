package cacheguard.ops.settings;

import cacheguard.database.Jdbc;
import com.google.common.collect.ImmutableMap;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;

/** The statements on what operators have set. They block. */
@Singleton
public record SettingsStore(Jdbc jdbc) {

    /**
     * Work that every running instance does once.
     *
     * @param keys what to preload, or none for the pinned and the most read
     */
    public record Order(OffsetDateTime at, String domain, Task task, List<String> keys) {

        public enum Task {
            PRELOAD,
            REBUILD_FILTER
        }
    }

    /** By domain, a JSON object with the fields of the policy that operators have set. */
    public Map<String, String> overrides() {
        return ImmutableMap.copyOf(jdbc.list(
                "select domain, overrides from cache_policy", row -> Map.entry(row.getString(1), row.getString(2))));
    }

    public void saveOverrides(String domain, String overrides) {
        jdbc.update(
                "insert into cache_policy values (?, ?::jsonb) on conflict (domain) do update set overrides = excluded.overrides",
                domain,
                overrides);
    }

    public List<String> pins(String domain) {
        return jdbc.list("select key from cache_pin where domain = ? order by key", row -> row.getString(1), domain);
    }

    public void pin(String domain, String key) {
        jdbc.update("insert into cache_pin values (?, ?) on conflict do nothing", domain, key);
    }

    public void unpin(String domain, String key) {
        jdbc.update("delete from cache_pin where domain = ? and key = ?", domain, key);
    }

    public Map<String, Instant> blocks() {
        return ImmutableMap.copyOf(jdbc.list(
                "select client, blocked_until from client_block where blocked_until > now()",
                row -> Map.entry(
                        row.getString(1), row.getObject(2, OffsetDateTime.class).toInstant())));
    }

    public void block(String client, Instant until) {
        unblock(client);
        jdbc.update("insert into client_block values (?, ?::timestamptz)", client, until.toString());
    }

    /** Also clears away the blocks that have run out. */
    public void unblock(String client) {
        jdbc.update("delete from client_block where client = ? or blocked_until < now()", client);
    }

    public void order(String domain, Order.Task task, List<String> keys) {
        jdbc.update("delete from cache_order where ordered_at < now() - interval '1 minute'");
        jdbc.update(
                "insert into cache_order (domain, task, keys) values (?, ?, ?)",
                domain,
                task.name(),
                keys.toArray(String[]::new));
    }

    List<Order> ordersAfter(OffsetDateTime moment) {
        return jdbc.list(
                "select ordered_at, domain, task, keys from cache_order where ordered_at > ? order by ordered_at",
                row -> new Order(
                        row.getObject(1, OffsetDateTime.class),
                        row.getString(2),
                        Order.Task.valueOf(row.getString(3)),
                        List.of((String[]) row.getArray(4).getArray())),
                moment);
    }

    OffsetDateTime now() {
        return jdbc.one("select now()", row -> row.getObject(1, OffsetDateTime.class));
    }

    /** Every change up to this position of the log is committed. */
    long lastPosition() {
        return jdbc.one("select last_position from cache_log_state", row -> row.getLong(1));
    }
}
