package shop.catalog.stock.ledger;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.UUID;
import org.hibernate.annotations.Immutable;
import org.jspecify.annotations.Nullable;

/** A row of {@code stock_movement}, which only triggers write. */
@Entity
@Immutable
@Table(name = "stock_movement")
class MovementEntity {

    @Id
    private long id;

    private long productId;
    private String location;
    private long delta;
    private long onHand;
    private String reason;
    private @Nullable String actor;
    private @Nullable UUID reservationId;
    private Instant createdAt;

    Movement toMovement() {
        return new Movement(id, productId, location, delta, onHand, reason, actor, reservationId, createdAt);
    }
}
