package shop.catalog.stock;

import static java.util.stream.Collectors.toMap;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The rows of {@code stock}. */
@ApplicationScoped
class StockRepository implements PanacheRepositoryBase<StockEntity, Long> {

    /** Returns a level for each product, in the order asked, with zeros where there is no row. */
    List<StockLevel> levels(List<Long> productIds) {
        Map<Long, StockLevel> stored = getSession().findMultiple(StockEntity.class, productIds).stream()
                .filter(Objects::nonNull)
                .map(StockEntity::toLevel)
                .collect(toMap(StockLevel::productId, Function.identity()));
        return productIds.stream()
                .map(id -> stored.getOrDefault(id, StockLevel.of(id, 0, 0, true)))
                .toList();
    }

    /** Changes a row at once, so that each change is a movement of its own, with its own reason. */
    void set(long productId, long onHand, boolean tracked) {
        update("onHand = ?1, tracked = ?2 where productId = ?3", onHand, tracked, productId);
    }
}
