package shop.catalog.store;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Set;

/** Reads and writes stores. */
@ApplicationScoped
class StoreRepository implements PanacheRepositoryBase<StoreEntity, String> {

    /** One statement, so that a store and its hours come from the same snapshot. */
    List<StoreEntity> withIds(Set<String> ids) {
        return list("from Store s left join fetch s.hours where s.id in ?1", ids);
    }

    List<StoreEntity> withNumbers(Set<Long> numbers) {
        return list("from Store s left join fetch s.hours where s.number in ?1", numbers);
    }

    StoreList bestRated(String startOfName) {
        return new StoreList(find("locate(?1, name) = 1 order by rating desc, id", startOfName)
                .project(StoreSummary.class)
                .page(0, 20)
                .list());
    }

    /** Locks the store's row, after creating a blank one if there is none, and returns whether it did create one. */
    boolean lockOrCreate(String id) {
        String sql = "insert into store values (?1, '') on conflict (id) do update set name = '' where false";
        return getEntityManager().createNativeQuery(sql).setParameter(1, id).executeUpdate() == 1;
    }
}
