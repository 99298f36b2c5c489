package shop.catalog.product;

import static java.util.stream.Collectors.toMap;

import cacheguard.cache.CacheLoader;
import cacheguard.http.cached.KeyFormat;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.ActivateRequestContext;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Loads published products. Drafts never enter a cache, so no cached answer can show one. */
@ApplicationScoped
public class ProductLoader implements CacheLoader<Product> {

    public static final String DOMAIN = "products";

    private final ProductRepository repository;

    ProductLoader(ProductRepository repository) {
        this.repository = repository;
    }

    @Override
    public String domain() {
        return DOMAIN;
    }

    @Override
    @ActivateRequestContext
    public Map<String, Product> load(Set<String> keys) {
        return repository.inOrder(KeyFormat.idsAmong(keys)).stream()
                .filter(Product::published)
                .collect(toMap(product -> String.valueOf(product.id()), Function.identity()));
    }
}
