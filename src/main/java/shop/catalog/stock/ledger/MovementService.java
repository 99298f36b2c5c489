package shop.catalog.stock.ledger;

import cacheguard.http.paging.Cursors;
import cacheguard.http.paging.Page;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.ProductRules;

/** Reads a product's ledger, which stays readable after the product is deleted. */
@ApplicationScoped
class MovementService {

    @RegisterForReflection
    record Position(long before) {}

    private final MovementRepository repository;
    private final Cursors cursors;

    MovementService(MovementRepository repository, Cursors cursors) {
        this.repository = repository;
        this.cursors = cursors;
    }

    @Transactional
    Page<Movement> page(long productId, @Nullable String cursor, int limit) {
        long before = cursor == null
                ? Long.MAX_VALUE
                : cursors.decode(cursor, Position.class).before();
        List<Movement> found = repository.newestFirst(productId, before, limit + 1).stream()
                .map(MovementEntity::toMovement)
                .toList();
        if (found.isEmpty() && !repository.productExists(productId)) {
            throw ProductRules.notFound(productId);
        }
        return cursors.page(found, limit, movement -> new Position(movement.id()));
    }
}
