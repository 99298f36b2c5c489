package shop.catalog.store;

import static cacheguard.cache.strategy.Strategy.BLOOM_FILTER;
import static java.util.stream.Collectors.toMap;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Dependency;
import cacheguard.cache.Guarded;
import cacheguard.cache.KeyFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stores by a second key, which is a domain of its own. */
@Guarded(name = "stores-by-number", strategy = BLOOM_FILTER, tables = "store", noun = "store")
record StoreByNumberLoader(StoreRepository repository) implements CacheLoader<Long, Store> {

    @Override
    public KeyFormat<Long> keys() {
        return KeyFormat.ID;
    }

    @Override
    public Map<Long, Store> load(Set<Long> numbers) {
        return repository.withNumbers(numbers).stream().collect(toMap(row -> row.number, StoreEntity::toStore));
    }

    /** A row of hours has no number, so its changes arrive under the store's id. */
    @Override
    public List<Dependency> dependencies(Store store) {
        return List.of(Dependency.on(StoreLoader.class, store.id()));
    }
}
