package shop.catalog.stock.write;

import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.hibernate.Session;

/** Takes the row locks that make instances take turns at a product's stock. */
@Singleton
record ShelfRepository(Session session) {

    /** Leaves out products that do not exist, and those never stocked unless they are among {@code stocking}. */
    List<Shelf.Row> tryLock(Set<Long> products, Set<Long> stocking, Set<Long> awaited) {
        return session.createNativeQuery(
                        "select * from stock_try_lock(:products, :stocking, :awaited)", Shelf.Row.class)
                .setParameter("products", products.toArray(Long[]::new))
                .setParameter("stocking", stocking.toArray(Long[]::new))
                .setParameter("awaited", awaited.toArray(Long[]::new))
                .getResultList();
    }

    Instant now() {
        return session.createNativeQuery("select clock_timestamp()", Instant.class)
                .getSingleResult();
    }
}
