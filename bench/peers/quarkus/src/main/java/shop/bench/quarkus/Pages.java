package shop.bench.quarkus;

import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.ActivateRequestContext;
import java.util.List;
import java.util.Map;
import org.hibernate.query.NativeQuery;
import shop.bench.model.ProductRow;
import shop.bench.model.ProductView;

/** The lists of the storefront's mix in SQL: articles in stock, with their total and exact counts by brand. */
@ApplicationScoped
@ActivateRequestContext
public class Pages implements PanacheRepository<ProductRow> {

    /** A category with those below it, or else words. */
    public record Wanted(String category, String words, String sort, int limit) {}

    public record Count(String value, long count) {}

    public record Page(List<ProductView> items, long total, Map<String, List<Count>> facets) {}

    /** @param earlier when a variant comes before the listed product */
    private record Order(String by, String earlier) {}

    private static final Map<String, Order> ORDERS = Map.of(
            "newest", new Order("id desc", "variant.id > listed.id"),
            "price", new Order("price, id", "(variant.price, variant.id) < (listed.price, listed.id)"),
            "-price", new Order("price desc, id desc", "(variant.price, variant.id) > (listed.price, listed.id)"));

    private static final String IN_STOCK = """
            %1$s.published and exists (
                select from stock where product_id = %1$s.id and (on_hand > reserved or not tracked))""";

    /** An index gives the order, so the query ends with the page. */
    private static final String ITEMS = """
            select * from product listed
            where %s and not exists (
                select from product variant where variant.group_code = listed.group_code and %s and %s)
            order by %s limit %d""";

    /** The first row is the total. */
    private static final String COUNTS = """
            with article as (
                select distinct coalesce(group_code, cast(id as text)) as code, brand from product listed where %s)
            select null, count(*) from (select distinct code from article) codes
            union all
            (select brand, count(*) from article where brand is not null group by brand order by 2 desc, 1 limit 100)""";

    public Page find(Wanted wanted) {
        boolean search = wanted.category() == null;
        String filter = IN_STOCK
                + (search
                        ? " and %1$s.text @@ plainto_tsquery('english', :wanted)"
                        : " and %1$s.category in (:wanted)");
        Object value = search ? wanted.words() : withChildren(wanted.category());
        Order order = ORDERS.get(wanted.sort());
        String listed = filter.formatted("listed");

        String items =
                ITEMS.formatted(listed, filter.formatted("variant"), order.earlier(), order.by(), wanted.limit());
        List<Count> counts = query(COUNTS.formatted(listed), Count.class, value).getResultList();
        return new Page(
                query(items, ProductRow.class, value).getResultList().stream()
                        .map(ProductRow::toView)
                        .toList(),
                counts.get(0).count(),
                Map.of("brand", counts.subList(1, counts.size())));
    }

    private List<String> withChildren(String category) {
        String sql = "select code from dictionary_entry where dictionary = 'categories' and :wanted in (code, parent)";
        return query(sql, String.class, category).getResultList();
    }

    private <T> NativeQuery<T> query(String sql, Class<T> type, Object wanted) {
        return getSession().createNativeQuery(sql, type).setParameter("wanted", wanted);
    }
}
