package shop.catalog.stock;

import static java.util.stream.Collectors.toMap;

import cacheguard.cache.CacheLoader;
import cacheguard.http.cached.KeyFormat;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.ActivateRequestContext;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import shop.catalog.stock.write.StockWrites;

/** Loads stock figures. It is only asked about products that exist, so a missing row means one never stocked. */
@ApplicationScoped
class StockLoader implements CacheLoader<StockLevel> {

    private final StockRepository repository;

    StockLoader(StockRepository repository) {
        this.repository = repository;
    }

    @Override
    public String domain() {
        return StockWrites.DOMAIN;
    }

    @Override
    @ActivateRequestContext
    public Map<String, StockLevel> load(Set<String> keys) {
        return repository.levels(KeyFormat.idsAmong(keys)).stream()
                .collect(toMap(level -> Long.toString(level.productId()), Function.identity()));
    }
}
