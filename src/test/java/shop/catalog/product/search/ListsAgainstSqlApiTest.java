package shop.catalog.product.search;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.specification.RequestSpecification;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random lists of a random shop must be what plain SQL says. {@code -Dlists.seed=N} tries another shop. */
@QuarkusTest
class ListsAgainstSqlApiTest {

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Random random = new Random(Long.getLong("lists.seed", 12));

    @Test
    void pagesAndCountsAreThoseOfTheTableBeforeAndAfterChanges() {
        RandomShop shop = new RandomShop(random, 120);
        List<RandomList> lists =
                Stream.generate(() -> new RandomList(shop, random)).limit(80).toList();
        List<Integer> lengths = lists.stream().map(this::compare).toList();
        assertThat(lengths).as("the lists' lengths").contains(0).anyMatch(length -> length > 40);

        // The same lists again and again, so that a page that is kept for too long shows.
        List<RandomList> repeated = lists.subList(0, 20);
        for (Runnable change : List.<Runnable>of(
                shop::changeProducts,
                shop::changePrices,
                shop::changeProducts,
                shop::changeStockByPlainSql,
                shop::changeStockElsewhereByPlainSql,
                shop::letSalesStartAndEnd,
                shop::moveCategory,
                shop::changeProducts)) {
            change.run();
            repeated.forEach(this::compare);
        }
    }

    /** Returns the list's length. */
    private int compare(RandomList list) {
        JsonNode expected = parse(Sql.shared().queryString(list.sql()));
        JsonNode page = ask(list, Api.anonymous());
        assertThat(page.path("total")).as("total of %s", list).isEqualTo(expected.path("total"));
        assertThat(page.at("/facetBasis/products")).as("basis of %s", list).isEqualTo(expected.path("products"));
        assertThat(numbers(Stream.of(page.at("/priceRange/min"), page.at("/priceRange/max"))))
                .as("price range of %s", list)
                .isEqualTo(numbers(expected.path("prices").valueStream()));
        expected.path("facets")
                .forEachEntry((name, counts) -> assertThat(page.path("facets").path(name))
                        .as("%s of %s", name, list)
                        .isEqualTo(counts));

        List<Double> ids = new ArrayList<>(idsOn(page));
        for (JsonNode later = page; later.path("next").isTextual(); ) {
            later = ask(
                    list,
                    Api.anonymous().queryParam("cursor", later.path("next").asText()));
            assertThat(later.path("total")).as("later total of %s", list).isEqualTo(expected.path("total"));
            ids.addAll(idsOn(later));
        }
        assertThat(ids)
                .as("items of %s", list)
                .isEqualTo(numbers(expected.path("ids").valueStream()));
        return ids.size();
    }

    private static JsonNode ask(RandomList list, RequestSpecification request) {
        for (String parameter : list.parameters()) {
            String[] parts = parameter.split("=", 2);
            request.queryParam(parts[0], parts[1]);
        }
        return parse(request.get("/products").then().statusCode(200).extract().asString());
    }

    private static List<Double> idsOn(JsonNode page) {
        return numbers(page.path("items").valueStream().map(item -> item.path("id")));
    }

    private static List<Double> numbers(Stream<JsonNode> values) {
        return values.filter(JsonNode::isNumber).map(JsonNode::asDouble).toList();
    }

    private static JsonNode parse(String json) {
        return Unchecked.get(() -> JSON.readTree(json));
    }
}
