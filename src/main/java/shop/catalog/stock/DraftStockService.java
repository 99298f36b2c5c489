package shop.catalog.stock;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.util.List;
import shop.catalog.product.ProductRepository;
import shop.catalog.product.ProductRules;

/** Reads stock past the caches, which know published products only. */
@ApplicationScoped
class DraftStockService {

    private final ProductRepository products;
    private final StockRepository stock;

    DraftStockService(ProductRepository products, StockRepository stock) {
        this.products = products;
        this.stock = stock;
    }

    @Transactional
    StockLevel get(long productId) {
        return getAll(List.of(productId)).items().stream()
                .findAny()
                .orElseThrow(() -> ProductRules.notFound(productId));
    }

    @Transactional
    StockBatch getAll(List<Long> productIds) {
        List<Long> found = products.existing(productIds);
        return new StockBatch(
                stock.levels(found),
                productIds.stream().filter(id -> !found.contains(id)).toList());
    }
}
