package shop.bench.quarkus;

import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.ActivateRequestContext;
import jakarta.transaction.Transactional;
import java.math.BigDecimal;
import java.util.Optional;
import shop.bench.model.ProductRow;
import shop.bench.model.ProductView;

/** Reads by id, outside a transaction, so that each is one trip to the database. */
@ApplicationScoped
@ActivateRequestContext
public class Rows implements PanacheRepository<ProductRow> {

    public Optional<ProductView> product(long id) {
        return findByIdOptional(id).filter(row -> row.published).map(ProductRow::toView);
    }

    public Optional<StockView> stock(long productId) {
        return StockRow.<StockRow>findByIdOptional(productId).map(StockRow::toView);
    }

    @Transactional
    public void changePrice(long id, BigDecimal price) {
        getEntityManager()
                .createNativeQuery("update product set price = :price where id = :id")
                .setParameter("price", price)
                .setParameter("id", id)
                .executeUpdate();
    }
}
