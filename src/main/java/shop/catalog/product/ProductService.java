package shop.catalog.product;

import cacheguard.http.conditional.Conditions;
import cacheguard.http.conditional.Preconditions;
import cacheguard.http.problem.ProblemException;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.persistence.LockModeType;
import jakarta.transaction.Transactional;
import java.util.List;
import java.util.function.UnaryOperator;
import org.hibernate.JDBCException;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.ledger.Ledger;

/** What a writer does with products, drafts included. The database decides each conflict, so no race can slip by. */
@ApplicationScoped
public class ProductService {

    private final ProductRepository repository;
    private final Preconditions preconditions;
    private final Ledger ledger;

    ProductService(ProductRepository repository, Preconditions preconditions, Ledger ledger) {
        this.repository = repository;
        this.preconditions = preconditions;
        this.ledger = ledger;
    }

    @Transactional
    Product get(long id) {
        return repository.show(find(id, LockModeType.NONE));
    }

    @Transactional
    public ProductBatch getAll(List<Long> ids) {
        return ProductBatch.of(ids, repository.inOrder(ids));
    }

    @Transactional
    Product create(ProductRequest request) {
        ProductEntity entity = new ProductEntity();
        entity.set(ProductRules.created(request));
        write(() -> repository.persist(entity));
        return repository.show(entity);
    }

    /** Applies the edit under the row's lock, so that two edits of different fields both last. */
    @Transactional
    Product update(long id, Conditions conditions, UnaryOperator<ProductRequest> edit) {
        ProductEntity entity = find(id, LockModeType.PESSIMISTIC_WRITE);
        Product before = checked(entity, conditions);
        ProductRequest current = before.toRequest();
        ProductRequest edited = ProductRules.edited(current, edit.apply(current));
        if (edited.equals(current)) {
            return before;
        }
        write(() -> entity.set(edited));
        return repository.show(entity);
    }

    @Transactional
    void delete(long id, Conditions conditions, @Nullable String actor) {
        ProductEntity entity = find(id, LockModeType.PESSIMISTIC_WRITE);
        checked(entity, conditions);
        ledger.attribute("delete", actor);
        write(() -> repository.delete(entity));
    }

    private Product checked(ProductEntity locked, Conditions conditions) {
        Product current = repository.show(locked);
        preconditions.check(conditions, current, current.updatedAt());
        return current;
    }

    private ProductEntity find(long id, LockModeType lock) {
        return repository.findByIdOptional(id, lock).orElseThrow(() -> ProductRules.notFound(id));
    }

    private void write(Runnable change) {
        try {
            change.run();
            repository.flush();
        } catch (JDBCException e) {
            ProblemException refusal = ProductRules.refusal(e.getSQLException());
            throw refusal == null ? e : refusal;
        }
    }
}
