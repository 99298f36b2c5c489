package shop.catalog.stock.idempotency;

import cacheguard.database.Jdbc;
import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.Set;

/** Keeps first answers in the transaction that produced them, so that a write and its receipt stand or fall together. */
@ApplicationScoped
public class ReceiptRepository {

    /** The first answer to one idempotency key, as JSON. */
    record Receipt(String id, String fingerprint, String answer) {}

    private static final int PRUNE_STEP = 5000;

    private final Jdbc jdbc;
    private final ObjectMapper mapper;

    ReceiptRepository(Jdbc jdbc, ObjectMapper mapper) {
        this.jdbc = jdbc;
        this.mapper = mapper;
    }

    /** Holds these keys until the commit, with or without a row, except those whose first try is under way elsewhere. */
    @Transactional(Transactional.TxType.MANDATORY)
    public Receipts tryLock(Set<String> ids) {
        if (ids.isEmpty()) {
            return new Receipts(List.of(), List.of(), this, mapper);
        }
        Object array = ids.toArray(String[]::new);
        List<String> missed = jdbc.list(
                "select id from unnest(?) as id where not pg_try_advisory_xact_lock(hashtextextended(id, 0))",
                row -> row.getString(1),
                array);
        List<Receipt> stored = jdbc.list(
                "select id, fingerprint, answer from receipt where id = any (?)",
                row -> new Receipt(row.getString(1), row.getString(2), row.getString(3)),
                array);
        return new Receipts(stored, missed, this, mapper);
    }

    void insert(List<Receipt> receipts) {
        jdbc.update(
                "insert into receipt (id, fingerprint, answer) select * from unnest(?, ?, ?)",
                receipts.stream().map(Receipt::id).toArray(String[]::new),
                receipts.stream().map(Receipt::fingerprint).toArray(String[]::new),
                receipts.stream().map(Receipt::answer).toArray(String[]::new));
    }

    /** Deletes some receipts that are over 24 hours old, and returns whether more may be left. */
    public boolean prune() {
        String sql = """
                delete from receipt where id = any (array(
                    select id from receipt where created_at < now() - interval '24 hours'
                    limit ? for update skip locked))""";
        return jdbc.update(sql, PRUNE_STEP) == PRUNE_STEP;
    }
}
