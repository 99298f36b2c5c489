package shop.catalog.product;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import cacheguard.cache.CacheLoader;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.ActivateRequestContext;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Loads articles. A group exists as long as it has a published variant. */
@ApplicationScoped
class ProductGroupLoader implements CacheLoader<ProductGroup> {

    static final String DOMAIN = "product-groups";

    private final ProductRepository repository;

    ProductGroupLoader(ProductRepository repository) {
        this.repository = repository;
    }

    @Override
    public String domain() {
        return DOMAIN;
    }

    @Override
    @ActivateRequestContext
    public Map<String, ProductGroup> load(Set<String> keys) {
        Map<String, List<Product>> variants = repository.publishedVariants(keys, ProductGroup.MAX_VARIANTS + 1).stream()
                .collect(groupingBy(variant -> Objects.requireNonNull(variant.group())));
        return variants.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, group -> ProductGroup.of(group.getKey(), group.getValue())));
    }
}
