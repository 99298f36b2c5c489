package shop.catalog.store;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;

/** Searches stores. */
@ApplicationScoped
class StoreSearch {

    private final StoreRepository repository;

    StoreSearch(StoreRepository repository) {
        this.repository = repository;
    }

    @Transactional
    StoreList byName(String start) {
        return repository.bestRated(start);
    }
}
