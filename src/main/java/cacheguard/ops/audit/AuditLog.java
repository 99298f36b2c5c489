package cacheguard.ops.audit;

import cacheguard.database.Jdbc;
import jakarta.inject.Singleton;
import java.time.OffsetDateTime;
import java.util.List;

/** The statements on the audit log. They block. */
@Singleton
public record AuditLog(Jdbc jdbc) {

    /** The newest first. */
    public List<AuditEntry> before(long id, int limit) {
        return jdbc.list(
                "select id, at, actor, action, target, details from audit_entry where id < ? order by id desc limit ?",
                row -> new AuditEntry(
                        row.getLong(1),
                        row.getObject(2, OffsetDateTime.class).toInstant(),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6)),
                id,
                limit);
    }

    /** Takes a lock until the commit, so that operators' changes happen one at a time and in the order of the log. */
    void append(String actor, Action action, String target, String details) {
        jdbc.one("select pg_advisory_xact_lock('audit_entry'::regclass::oid::bigint)", row -> true);
        jdbc.update(
                "insert into audit_entry (actor, action, target, details) values (?, ?, ?, ?::jsonb)",
                actor,
                action.label(),
                target,
                details);
    }
}
