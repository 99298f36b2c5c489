package shop.catalog.store;

import static cacheguard.cache.strategy.Strategy.LOGICAL_EXPIRY;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Guarded;
import cacheguard.cache.KeyFormat;
import java.util.Map;
import java.util.Set;

/** A hot list is a domain with one key, which every row of the table belongs to. */
@Guarded(name = "top-stores", strategy = LOGICAL_EXPIRY, tables = "store", noun = "store")
record TopStoresLoader(StoreRepository repository) implements CacheLoader<String, StoreList> {

    static final String KEY = "all";

    @Override
    public KeyFormat<String> keys() {
        return KeyFormat.matching(KEY, "must be " + KEY);
    }

    @Override
    public Map<String, StoreList> load(Set<String> keys) {
        return Map.of(KEY, repository.bestRated(""));
    }
}
