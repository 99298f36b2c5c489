package shop.catalog.product;

import static java.util.stream.Collectors.toMap;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Guarded;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.strategy.Strategy;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Loads published products. Drafts never enter a cache, so no cached answer can show one. */
@Guarded(name = "products", strategy = Strategy.LOGICAL_EXPIRY, tables = "product", noun = "product")
public record ProductLoader(ProductRepository repository) implements CacheLoader<Long, Product> {

    @Override
    public KeyFormat<Long> keys() {
        return KeyFormat.ID;
    }

    @Override
    public Map<Long, Product> load(Set<Long> ids) {
        return repository.inOrder(List.copyOf(ids)).stream()
                .filter(Product::published)
                .collect(toMap(Product::id, Function.identity()));
    }
}
