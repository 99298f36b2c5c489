package shop.catalog.product;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Guarded;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.TooLargeException;
import cacheguard.cache.strategy.Strategy;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Loads articles. A group exists as long as it has a published variant. */
@Guarded(name = "product-groups", strategy = Strategy.LOGICAL_EXPIRY, tables = "product", noun = "product group")
record ProductGroupLoader(ProductRepository repository) implements CacheLoader<String, ProductGroup> {

    @Override
    public KeyFormat<String> keys() {
        return KeyFormat.text(ProductRequest.MAX_CODE);
    }

    @Override
    public Map<String, ProductGroup> load(Set<String> groups) {
        ProductRepository.Slice found = repository.publishedVariants(groups);
        if (found.cut() && groups.size() > 1) {
            throw new TooLargeException(ProductRepository.MAX_BYTES);
        }
        Map<String, List<Product>> variants =
                found.items().stream().collect(groupingBy(variant -> requireNonNull(variant.group())));
        return Maps.toMap(
                variants.keySet(), group -> ProductGroup.of(group, requireNonNull(variants.get(group)), found.cut()));
    }
}
