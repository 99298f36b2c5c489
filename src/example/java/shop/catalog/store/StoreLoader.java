package shop.catalog.store;

import static cacheguard.cache.strategy.Strategy.LOGICAL_EXPIRY;
import static java.util.stream.Collectors.toMap;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Guarded;
import cacheguard.cache.KeyFormat;
import java.util.Map;
import java.util.Set;

/** Stores by their id. */
@Guarded(
        name = "stores",
        strategy = LOGICAL_EXPIRY,
        tables = {"store", "store_hours"})
record StoreLoader(StoreRepository repository) implements CacheLoader<String, Store> {

    @Override
    public KeyFormat<String> keys() {
        return StoreResource.ID;
    }

    @Override
    public Map<String, Store> load(Set<String> ids) {
        return repository.withIds(ids).stream().collect(toMap(row -> row.id, StoreEntity::toStore));
    }
}
