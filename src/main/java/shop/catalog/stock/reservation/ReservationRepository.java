package shop.catalog.stock.reservation;

import cacheguard.database.Jdbc;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.ledger.Ledger;

/** The rows of {@code reservation} and their lines, in statements that each serve many reservations. */
@Singleton
record ReservationRepository(Jdbc jdbc, Ledger ledger, ObjectMapper mapper) {

    /** How a hold ends, and who the ledger names for it. */
    @RegisterForReflection
    record End(ReservationStatus status, @Nullable String actor) {}

    /** Newest first. */
    List<Hold> find(Collection<UUID> ids) {
        return holds("reservation_read(?::uuid[])", (Object) texts(ids));
    }

    /** Leaves out those that another transaction has locked. */
    List<Hold> tryLock(Collection<UUID> ids) {
        return holds("reservation_try_lock(?::uuid[])", (Object) texts(ids));
    }

    /** Takes a hold whose time is up for expired. One statement, so that the filter is true of what it returns. */
    List<Hold> newestFirst(ReservationFilter filter, ReservationPosition before, int limit) {
        StringBuilder where = new StringBuilder("(created_at, id) < (?, ?)");
        List<Object> values = new ArrayList<>(List.of(utc(before.createdAt()), before.id()));
        if (filter.productId() != null) {
            where.append(" and exists (select from reservation_line where reservation_id = id and product_id = ?)");
            values.add(filter.productId());
        }
        if (filter.reference() != null) {
            where.append(" and left(reference, 255) = left(?, 255) and reference = ?");
            values.addAll(List.of(filter.reference(), filter.reference()));
        }
        if (filter.status() != null) {
            where.append(" and ").append(condition(filter.status()));
        }
        values.add(limit);
        // A plan for the average product would read every line of a bestseller.
        jdbc.update("set local plan_cache_mode = force_custom_plan");
        return holds(
                "reservation_read(array(select id from reservation where %s order by created_at desc, id desc limit ?))"
                        .formatted(where),
                values.toArray());
    }

    /** Returns the time at which this transaction began. */
    Instant now() {
        return jdbc.one("select now()", row -> instant(row, "now"));
    }

    /** Returns the holds whose time is up, oldest first, from behind the given one. */
    List<UUID> due(@Nullable Hold after, int limit) {
        return jdbc.list(
                """
                select id from reservation where status = 'HELD' and expires_at <= now()
                    and (expires_at, id) > (coalesce(?::timestamptz, '-infinity'), ?)
                    and exists (select from reservation_line where reservation_id = id)
                order by expires_at, id limit ?""",
                row -> row.getObject(1, UUID.class),
                after == null ? null : utc(after.expiresAt()),
                after == null ? new UUID(0, 0) : after.id(),
                limit);
    }

    void save(Map<UUID, End> ends, List<Hold> begun) {
        jdbc.one("select reservation_save(?::jsonb, ?::jsonb)", result -> true, json(ends), json(begun));
    }

    void replaceLots(Hold hold) {
        jdbc.one("select reservation_replace_lines(?::jsonb)", result -> true, json(hold));
    }

    void extend(UUID id, Instant expiry) {
        jdbc.update("update reservation set expires_at = ? where id = ?", utc(expiry), id);
    }

    void noteReturns(Hold sale, @Nullable String actor) {
        ledger.attribute("return", actor);
        jdbc.update("""
                update reservation_line line set returned = lot.returned
                from jsonb_to_recordset(?::jsonb) lot (position integer, returned bigint)
                where reservation_id = ? and line.position = lot.position and line.returned < lot.returned""", json(sale.lots()), sale.id());
    }

    /** Deletes released and expired holds. One that ended without noting when counts from its expiry. */
    int deleteGivenUp(Duration age, int limit) {
        OffsetDateTime cutoff = utc(now().minus(age));
        return jdbc.update("""
                delete from reservation where id = any (array(
                    select id from reservation
                    where status in ('RELEASED', 'EXPIRED') and created_at < ? and coalesce(ended_at, expires_at) < ?
                    limit ? for update skip locked))""", cutoff, cutoff, limit);
    }

    /** Gathers the rows of a function that gives one for each line. */
    private List<Hold> holds(String function, Object... arguments) {
        Map<UUID, Hold> holds = new LinkedHashMap<>();
        for (Hold row : jdbc.list("select * from " + function, ReservationRepository::withOneLot, arguments)) {
            holds.computeIfAbsent(row.id(), id -> row.withLots(new ArrayList<>()))
                    .lots()
                    .addAll(row.lots());
        }
        return List.copyOf(holds.values());
    }

    private static Hold withOneLot(ResultSet row) throws SQLException {
        return new Hold(
                row.getObject("id", UUID.class),
                ReservationStatus.valueOf(row.getString("status")),
                row.getString("reference"),
                row.getString("asked_currency"),
                instant(row, "created_at"),
                instant(row, "expires_at"),
                row.getObject("position") == null ? List.of() : List.of(lot(row)));
    }

    private static Lot lot(ResultSet row) throws SQLException {
        return new Lot(
                row.getInt("position"),
                row.getLong("product_id"),
                row.getString("location"),
                row.getLong("quantity"),
                row.getBigDecimal("price"),
                row.getString("currency"),
                row.getBoolean("on_sale"),
                row.getLong("returned"));
    }

    /** The states are literals, so that PostgreSQL can use the indexes that hold only some. */
    private static String condition(ReservationStatus status) {
        return switch (status) {
            case HELD -> "status = 'HELD' and expires_at > now()";
            case CONFIRMED -> "status = 'CONFIRMED'";
            case RELEASED -> "status = 'RELEASED'";
            case EXPIRED -> "(status = 'EXPIRED' or status = 'HELD' and expires_at <= now())";
        };
    }

    private String json(Object value) {
        try {
            return mapper.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String[] texts(Collection<UUID> ids) {
        return ids.stream().map(UUID::toString).toArray(String[]::new);
    }

    private static Instant instant(ResultSet row, String column) throws SQLException {
        return row.getObject(column, OffsetDateTime.class).toInstant();
    }

    private static OffsetDateTime utc(Instant time) {
        return time.atOffset(ZoneOffset.UTC);
    }
}
