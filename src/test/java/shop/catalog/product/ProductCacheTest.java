package shop.catalog.product;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.GuardedCache;
import cacheguard.cache.Source;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Inject;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.StockLevel;

/** The cache as business code sees it. */
@QuarkusTest
class ProductCacheTest {

    @Inject
    GuardedCache<Long, Product> products;

    @Inject
    GuardedCache<String, ProductGroup> groups;

    @Inject
    GuardedCache<Long, StockLevel> stock;

    @Inject
    CacheAdmin caches;

    @Inject
    ProductService service;

    private final String group = UUID.randomUUID().toString();

    @Test
    void givesValuesThatFollowEveryWrite() {
        Product first = create();
        Product second = create();

        assertThat(products.get(first.id())).contains(first);
        assertThat(products.getAll(List.of(second.id(), Long.MAX_VALUE, -1L, first.id(), second.id()))
                        .values())
                .containsExactly(second, first);
        assertThat(groups.get(group).orElseThrow().items()).containsExactly(first, second);

        Uni<Optional<Product>> later = products.getAsync(first.id());
        Api.admin().delete("/products/" + first.id()).then().statusCode(204);
        assertThat(later.await().indefinitely()).isEmpty();
    }

    @Test
    void aReadOfStockIsNoReadOfItsProduct() {
        long id = create().id();
        Map<Source, Long> before = caches.state("products").answers();

        assertThat(stock.get(id).map(StockLevel::productId)).contains(id);
        Api.anonymous().get("/stock/" + id).then().statusCode(200);
        Api.anonymous().get("/stock?ids=" + id).then().statusCode(200);

        assertThat(caches.state("products").answers()).isEqualTo(before);
    }

    private Product create() {
        long id = Api.admin()
                .body(Map.of(
                        "sku",
                        UUID.randomUUID().toString(),
                        "name",
                        "Mug",
                        "price",
                        new BigDecimal("9.50"),
                        "currency",
                        "EUR",
                        "group",
                        group))
                .post("/products")
                .then()
                .statusCode(201)
                .extract()
                .jsonPath()
                .getLong("id");
        return service.get(id);
    }
}
