package shop.catalog.store;

import cacheguard.cache.CoherentWrite;
import cacheguard.http.problem.ProblemException;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import org.hibernate.exception.ConstraintViolationException;

/** Changes stores. It evicts nothing: the tables' triggers log each change. */
@ApplicationScoped
@Transactional
@CoherentWrite
class StoreService {

    record Saved(Store store, boolean created) {}

    private final StoreRepository repository;

    StoreService(StoreRepository repository) {
        this.repository = repository;
    }

    Saved put(String id, StoreRequest request) {
        boolean created = repository.lockOrCreate(id);
        StoreEntity row = repository.findById(id);
        row.update(request);
        try {
            repository.flush();
        } catch (ConstraintViolationException taken) {
            throw ProblemException.conflict("Another store has this number.");
        }
        return new Saved(row.toStore(), created);
    }

    void delete(String id) {
        repository.delete(repository
                .findByIdOptional(id, LockModeType.PESSIMISTIC_WRITE)
                .orElseThrow(() -> ProblemException.notFound("There is no such store.")));
    }
}
