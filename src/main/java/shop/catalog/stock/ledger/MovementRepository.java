package shop.catalog.stock.ledger;

import cacheguard.database.Jdbc;
import jakarta.inject.Singleton;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;

/** Reads {@code stock_movement}, which only triggers write. */
@Singleton
record MovementRepository(Jdbc jdbc) {

    /** A product's movements are written under its row lock, so their ids are in the order of events. */
    List<Movement> newestFirst(long productId, long beforeId, int limit) {
        return jdbc.list(
                """
                select id, location, delta, on_hand, reason, actor, reservation_id, created_at
                from stock_movement where product_id = ? and id < ? order by id desc limit ?""",
                row -> new Movement(
                        row.getLong("id"),
                        productId,
                        row.getString("location"),
                        row.getLong("delta"),
                        row.getLong("on_hand"),
                        row.getString("reason"),
                        row.getString("actor"),
                        row.getObject("reservation_id", UUID.class),
                        row.getObject("created_at", OffsetDateTime.class).toInstant()),
                productId,
                beforeId,
                limit);
    }

    boolean productExists(long productId) {
        return jdbc.one("select exists (select from product where id = ?)", row -> row.getBoolean(1), productId);
    }
}
