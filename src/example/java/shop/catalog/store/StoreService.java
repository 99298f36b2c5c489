package shop.catalog.store;

import cacheguard.http.problem.ProblemException;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;

/** Changes stores. It knows nothing of the cache: the tables' triggers log each change. */
@ApplicationScoped
@Transactional
class StoreService {

    record Saved(Store store, boolean created) {}

    private final StoreRepository repository;

    StoreService(StoreRepository repository) {
        this.repository = repository;
    }

    Saved put(String id, Store store) {
        boolean created = repository.lockOrCreate(id);
        StoreEntity row = repository.findById(id);
        row.update(store);
        return new Saved(row.toStore(), created);
    }

    void delete(String id) {
        repository.delete(repository
                .findByIdOptional(id, LockModeType.PESSIMISTIC_WRITE)
                .orElseThrow(() -> ProblemException.notFound("There is no such store.")));
    }
}
