package shop.catalog.stock.idempotency;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The stored first answers. */
@ApplicationScoped
class ReceiptRepository implements PanacheRepositoryBase<ReceiptEntity, String> {

    /** Locks keys whether or not they have a row yet, and returns those that another transaction holds. */
    List<String> tryLock(Set<String> ids) {
        return getSession()
                .createNativeQuery(
                        "select id from unnest(:ids) as id where not pg_try_advisory_xact_lock(hashtextextended(id, 0))",
                        String.class)
                .setParameter("ids", ids.toArray(String[]::new))
                .getResultList();
    }

    List<ReceiptEntity> among(Set<String> ids) {
        return getSession().findMultiple(ReceiptEntity.class, List.copyOf(ids)).stream()
                .filter(Objects::nonNull)
                .toList();
    }

    int deleteOld(int limit) {
        return getSession()
                .createNativeMutationQuery("""
                        delete from receipt where id = any (array(
                            select id from receipt where created_at < now() - interval '24 hours'
                            limit :limit for update skip locked))
                        """)
                .setParameter("limit", limit)
                .executeUpdate();
    }
}
