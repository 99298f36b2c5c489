package shop.bench.quarkus;

import io.quarkus.cache.CacheInvalidate;
import io.quarkus.cache.CacheInvalidateAll;
import io.quarkus.cache.CacheKey;
import io.quarkus.cache.CacheResult;
import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.infrastructure.Infrastructure;
import jakarta.enterprise.context.ApplicationScoped;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Supplier;
import shop.bench.model.ProductView;

/** Caches in Caffeine or Redis, as {@code quarkus.cache.type} says at build time. A hit stays on the event loop. */
@ApplicationScoped
public class CachedRows {

    private final Rows rows;
    private final Pages pages;

    CachedRows(Rows rows, Pages pages) {
        this.rows = rows;
        this.pages = pages;
    }

    @CacheResult(cacheName = "products")
    public Uni<ProductView> product(long id) {
        return onWorker(() -> rows.product(id));
    }

    @CacheResult(cacheName = "stock")
    public Uni<StockView> stock(long productId) {
        return onWorker(() -> rows.stock(productId));
    }

    @CacheResult(cacheName = "pages")
    public Uni<Pages.Page> page(Pages.Wanted wanted) {
        return onWorker(() -> Optional.of(pages.find(wanted)));
    }

    /** Nothing tells the cache which pages a product is on, so a new price drops them all. */
    @CacheInvalidate(cacheName = "products")
    @CacheInvalidateAll(cacheName = "pages")
    public void changePrice(@CacheKey long id, BigDecimal price) {
        rows.changePrice(id, price);
    }

    private static <T> Uni<T> onWorker(Supplier<Optional<T>> read) {
        return Uni.createFrom().optional(read).runSubscriptionOn(Infrastructure.getDefaultWorkerPool());
    }
}
