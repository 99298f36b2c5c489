package shop.catalog.store;

import cacheguard.cache.CacheLoader;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.ActivateRequestContext;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Fills the {@code stores} cache. */
@ApplicationScoped
class StoreLoader implements CacheLoader<Store> {

    static final String DOMAIN = "stores";

    private final StoreRepository repository;

    StoreLoader(StoreRepository repository) {
        this.repository = repository;
    }

    @Override
    public String domain() {
        return DOMAIN;
    }

    @Override
    @ActivateRequestContext
    public Map<String, Store> load(Set<String> ids) {
        return repository.withIds(ids).stream().collect(Collectors.toMap(row -> row.id, StoreEntity::toStore));
    }
}
