package shop.bench.quarkus;

import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.List;

/** The service's {@code stock} table. A trigger raises {@code reserved} when a line is inserted. */
@Entity
@Table(name = "stock")
public class StockRow extends PanacheEntityBase {

    @Id
    public long productId;

    public long onHand;
    public long reserved;
    public boolean tracked;

    StockView toView() {
        StockView.Level only = new StockView.Level("default", onHand, reserved, onHand - reserved);
        return new StockView(productId, onHand, reserved, only.available(), tracked, List.of(only));
    }
}
