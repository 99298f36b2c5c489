package shop.catalog.stock;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.conditional.Preconditions;
import jakarta.inject.Singleton;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.ProductRules;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockWrite;

/** Changes how much of a product there is. Each write runs in a shared transaction that has locked the product. */
@Singleton
record StockService(Preconditions preconditions) {

    StockWrite<StockLevel> write(long productId, StockChange.Rule rule, Conditions conditions, @Nullable String actor) {
        return StockWrite.stocking(Set.of(productId), transaction -> {
            Shelf shelf = transaction.shelf(productId).orElseThrow(() -> ProductRules.notFound(productId));
            preconditions.check(conditions, shelf.level());
            transaction.write(rule.apply(transaction, shelf), actor);
            return shelf.level();
        });
    }
}
