package shop.catalog.product;

import cacheguard.cache.TooLargeException;
import com.google.common.base.Suppliers;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/** Reads and writes {@code product} rows. Drafts are included unless a method says otherwise. */
@ApplicationScoped
public class ProductRepository implements PanacheRepository<ProductEntity> {

    /** The most that one query reads, unless its first product alone is larger. */
    static final long MAX_BYTES = 4 << 20;

    /**
     * The first products of a list.
     *
     * @param cut whether more were left out for their size
     */
    public record Slice(List<Product> items, boolean cut) {}

    /** Returns those of the products that exist, in the order asked, or throws {@link TooLargeException}. */
    public List<Product> inOrder(List<Long> ids) {
        Slice slice = firstOf(ids);
        if (slice.cut() && ids.size() > 1) {
            throw new TooLargeException(MAX_BYTES);
        }
        return slice.items();
    }

    /** Returns the ids that a product has, in the order asked. */
    public List<Long> existing(List<Long> ids) {
        List<Long> found = getSession()
                .createSelectionQuery("select id from ProductEntity where id in :ids", Long.class)
                .setParameterList("ids", ids)
                .list();
        return ids.stream().filter(found::contains).toList();
    }

    public Slice firstOf(List<Long> ids) {
        return slice("cast(:wanted as bigint[])", ids.toArray(Long[]::new));
    }

    /** Returns the oldest published variants of each group by id, and one more than a group shows. */
    Slice publishedVariants(Collection<String> groups) {
        return slice("""
                array(select variant.id from unnest(cast(:wanted as text[])) wanted (code), lateral (
                    select id from product where group_code = wanted.code and published order by id limit %d) variant
                order by variant.id)""".formatted(ProductGroup.MAX_VARIANTS + 1), groups.toArray(String[]::new));
    }

    /** Shows a product at the database's time, which it asks for only if the product has a sale. */
    Product show(ProductEntity entity) {
        return entity.toProduct(Suppliers.memoize(() -> getSession()
                .createNativeQuery("select statement_timestamp()", Instant.class)
                .getSingleResult()));
    }

    /** An array is one parameter whatever its length, so each caller has one prepared statement. */
    private Slice slice(String ids, Object[] wanted) {
        List<Object[]> rows = getSession()
                .createNativeQuery("""
                        select id, sku, name, price, currency, compare_at_price, sale_price, sale_starts_at, sale_ends_at,
                            prices, description, category, brand, group_code, attributes, tags, images, published, version,
                            updated_at, beyond,
                            case when sale_price is not null or prices <> '{}' then statement_timestamp() end as clock
                        from (select (item).*, beyond from products_within(%s, %d)) found""".formatted(ids, MAX_BYTES), Object[].class)
                .addEntity(ProductEntity.class)
                .addScalar("beyond", Boolean.class)
                .addScalar("clock", Instant.class)
                .setParameter("wanted", wanted)
                .setReadOnly(true)
                .getResultList();
        boolean cut = !rows.isEmpty() && (Boolean) rows.get(rows.size() - 1)[1];
        return new Slice(
                rows.stream()
                        .limit(cut ? Math.max(1, rows.size() - 1) : rows.size())
                        .map(row -> ((ProductEntity) row[0]).toProduct(() -> (Instant) row[2]))
                        .toList(),
                cut);
    }
}
