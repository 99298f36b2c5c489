package shop.catalog.product.search;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shop.catalog.product.Products;

/** Pages through random lists of a random shop, full of ties, and compares with sorting in memory. */
@QuarkusTest
class PagingPropertyApiTest {

    /** By how well they match "lamp". The last does not. */
    private static final List<String> NAMES = List.of("lamp", "desk lamp", "lampshade", "rug");

    private record Row(long id, String name, int price, String group, boolean published) {}

    private final Random random = new Random(7);
    private final String top = Products.category();
    private final List<String> categories = List.of(top, Products.category(top), Products.category(top));

    @Test
    void pagesAddUpToTheSortedList() {
        List<Row> rows = Stream.generate(this::insert).limit(40).toList();
        Lists.awaitPlainSql();

        orders().forEach((sort, order) -> {
            for (boolean collapse : List.of(false, true)) {
                for (String text : List.of("", "lamp")) {
                    int min = random.nextInt(3);
                    int max = 3 + random.nextInt(3);
                    Set<String> seen = new HashSet<>();
                    List<Long> expected = rows.stream()
                            .filter(row -> row.published()
                                    && row.name().contains(text)
                                    && row.price() >= min
                                    && row.price() <= max)
                            .sorted(text.isEmpty() && sort.equals("relevance") ? orders().get("newest") : order)
                            .toList()
                            .stream()
                            .filter(row -> !collapse || row.group() == null || seen.add(row.group()))
                            .map(Row::id)
                            .toList();
                    String[] parameters = {
                        "category=" + top,
                        "category=" + categories.get(1),
                        "sort=" + sort,
                        "q=" + text,
                        "minPrice=" + min,
                        "maxPrice=" + max,
                        collapse ? "collapse=group" : "drafts=false",
                        "limit=" + (2 + random.nextInt(6))
                    };

                    assertThat(Lists.ids(parameters))
                            .as(String.join("&", parameters))
                            .isNotEmpty()
                            .isEqualTo(expected);
                }
            }
        });
    }

    private static Map<String, Comparator<Row>> orders() {
        Comparator<Row> newest = comparing(Row::id).reversed();
        Comparator<Row> price = comparing(Row::price).thenComparing(Row::id);
        return new TreeMap<>(Map.of(
                "newest", newest,
                "price", price,
                "-price", price.reversed(),
                "name", comparing(Row::name).thenComparing(Row::id),
                "relevance", comparing((Row row) -> NAMES.indexOf(row.name())).thenComparing(newest)));
    }

    private Row insert() {
        String name = NAMES.get(random.nextInt(NAMES.size()));
        int price = random.nextInt(6);
        String group = random.nextInt(4) == 0 ? null : top + random.nextInt(8);
        boolean published = random.nextInt(6) > 0;
        long id = Sql.shared()
                .queryLong(
                        "insert into product (sku, name, price, currency, category, group_code, published) values (?, ?, ?, 'EUR', ?, ?, ?) returning id",
                        Products.unique(),
                        name,
                        price,
                        categories.get(random.nextInt(categories.size())),
                        group,
                        published);
        return new Row(id, name, price, group, published);
    }
}
