package shop.catalog.product.search;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Sql;
import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shop.catalog.product.Products;

/** A sample chooses how text is looked up, so both ways must give the same list. */
@QuarkusTest
class PlaceFinderTest {

    private record Kind(String name, String brand, String description) {}

    private record Row(long id, int grade, String group) {}

    /** One for each grade of "oak lamp", and one that does not match. */
    private static final List<Kind> KINDS = List.of(
            new Kind("oak lamp", "", ""),
            new Kind("tall oak lamp", "", ""),
            new Kind("oak lampshade", "", ""),
            new Kind("lamp", "Oakridge", ""),
            new Kind("lamp", "", "Made of oak"),
            new Kind("oak table", "", ""));

    private static final List<String> WORDS = List.of("oak", "lamp");

    @Inject
    PlaceFinder finder;

    private final Random random = new Random(11);
    private final String category = Products.category();

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void pagesFollowTheGrades(boolean rare, boolean collapse) {
        Set<String> groups = new HashSet<>();
        List<Long> expected = Stream.generate(this::insert).limit(60).toList().stream()
                .filter(row -> row.grade < Grade.values().length)
                .sorted(comparing(Row::grade).thenComparing(Row::id, Comparator.reverseOrder()))
                .filter(row -> !collapse || groups.add(row.group))
                .map(Row::id)
                .toList();
        List<String> none = List.of();
        Filters filters = new Filters("oak lamp", none, List.of(category), none, none, none, null, null, null, false);
        Listing listing = new Listing(filters, Sort.RELEVANCE, collapse);
        Criteria criteria = new Criteria(filters, filters.categories(), new Words(WORDS, WORDS, rare));

        List<Place> found = new ArrayList<>();
        List<Place> page;
        do {
            Place after = found.isEmpty() ? null : found.get(found.size() - 1);
            page = QuarkusTransaction.requiringNew()
                    .call(() -> finder.next(listing, criteria, after, 1 + random.nextInt(7)));
        } while (found.addAll(page) && found.size() <= expected.size());

        assertThat(found).extracting(Place::id).isEqualTo(expected);
        assertThat(found).extracting(Place::key).contains("2", "3", "4");
    }

    private Row insert() {
        int grade = random.nextInt(KINDS.size());
        Kind kind = KINDS.get(grade);
        String group = category + random.nextInt(40);
        long id = Sql.shared()
                .queryLong(
                        "insert into product (sku, name, brand, description, category, group_code, price, currency) values (?, ?, ?, ?, ?, ?, 1, 'EUR') returning id",
                        Products.unique(),
                        kind.name,
                        kind.brand,
                        kind.description,
                        category,
                        group);
        return new Row(id, grade, group);
    }
}
