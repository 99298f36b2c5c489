package shop.catalog.stock;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Guarded;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.strategy.Strategy;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Set;
import shop.catalog.product.ProductLoader;

/** Loads stock figures. It is only asked about published products, so a missing row means one never stocked. */
@Guarded(name = "stock", strategy = Strategy.CACHE_ASIDE, within = ProductLoader.class, noun = "product")
record StockLoader(StockRepository repository) implements CacheLoader<Long, StockLevel> {

    @Override
    public KeyFormat<Long> keys() {
        return KeyFormat.ID;
    }

    @Override
    public Map<Long, StockLevel> load(Set<Long> productIds) {
        return Maps.uniqueIndex(repository.levels(List.copyOf(productIds)), StockLevel::productId);
    }
}
