package shop.bench.quarkus;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.OrderColumn;
import jakarta.persistence.Table;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** The service's {@code reservation} and {@code reservation_line} tables. */
@Entity
@Table(name = "reservation")
public class HoldRow extends PanacheEntityBase {

    @Id
    @GeneratedValue
    public UUID id;

    public String status = "HELD";
    public Instant expiresAt;

    @ElementCollection
    @OrderColumn(name = "position")
    @CollectionTable(name = "reservation_line", joinColumns = @JoinColumn(name = "reservation_id"))
    public List<Line> lines;

    @Embeddable
    public record Line(long productId, long quantity, BigDecimal price, String currency) {}
}
