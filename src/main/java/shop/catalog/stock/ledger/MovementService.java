package shop.catalog.stock.ledger;

import cacheguard.http.paging.Cursors;
import cacheguard.http.paging.Page;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.ProductRules;

/** Reads a product's ledger, which stays readable after the product is deleted. */
@Singleton
record MovementService(MovementRepository repository, Cursors cursors) {

    @RegisterForReflection
    record Position(long before) {}

    Page<Movement> page(long productId, @Nullable String cursor, int limit) {
        long before = cursor == null
                ? Long.MAX_VALUE
                : cursors.decode(cursor, Position.class).before();
        List<Movement> found = repository.newestFirst(productId, before, limit + 1);
        if (found.isEmpty() && !repository.productExists(productId)) {
            throw ProductRules.notFound(productId);
        }
        return cursors.page(found, limit, movement -> new Position(movement.id()));
    }
}
