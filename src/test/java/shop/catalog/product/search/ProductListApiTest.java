package shop.catalog.product.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static shop.catalog.product.Products.category;
import static shop.catalog.product.Products.create;
import static shop.catalog.product.Products.hold;
import static shop.catalog.product.Products.stock;
import static shop.catalog.product.Products.unique;
import static shop.catalog.product.search.Lists.ask;
import static shop.catalog.product.search.Lists.ids;
import static shop.catalog.product.search.Lists.page;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class ProductListApiTest {

    private final String mine = unique();

    @Test
    void filtersByExactValues() {
        long first = create("sku", mine, "brand", mine, "tags", List.of(mine, "sale"));
        long second = create("brand", mine + "%", "group", mine, "tags", List.of(mine));

        assertThat(ids("sku=" + mine)).containsExactly(first);
        assertThat(ids("group=" + mine)).containsExactly(second);
        assertThat(ids("brand=" + mine + "%")).containsExactly(second);
        assertThat(ids("brand=" + mine, "brand=" + mine + "%")).containsExactly(second, first);
        assertThat(ids("tag=" + mine, "tag=sale")).containsExactly(first);
        assertThat(ids("tag=" + mine, "q= ", "sort=relevance")).containsExactly(second, first);
    }

    @Test
    void aCategoryIncludesAllBelowIt() {
        String top = category();
        String middle = category(top);
        long inTop = create("category", top);
        long inBottom = create("category", category(middle));
        create("category", category());

        assertThat(ids("category=" + top)).containsExactly(inBottom, inTop);
        assertThat(ids("category=" + middle)).containsExactly(inBottom);
        assertThat(ids("category=" + mine)).isEmpty();
    }

    @Test
    void inStockMeansThatOneCanBeReserved() {
        long available = create("group", mine);
        long untracked = create("group", mine);
        long allHeld = create("group", mine);
        long neverStocked = create("group", mine);
        stock(available, 1, true);
        stock(untracked, 0, false);
        stock(allHeld, 2, true);
        hold(allHeld, 2);

        assertThat(ids("group=" + mine, "inStock=true")).containsExactly(untracked, available);
        assertThat(ids("group=" + mine, "inStock=false")).containsExactly(neverStocked, allHeld);
    }

    @Test
    void namesSortWithoutCaseOrAccents() {
        long zebra = create("group", mine, "name", "Zebra");
        long eclair = create("group", mine, "name", "Éclair");
        long apple = create("group", mine, "name", "apple");

        assertThat(ids("group=" + mine, "sort=name", "limit=1")).containsExactly(apple, eclair, zebra);
    }

    @Test
    void facetsCountTheItemsOfTheWholeList() {
        String category = category();
        create("category", category, "brand", "Oak", "group", mine);
        create("category", category, "brand", "Oak", "group", mine);
        create("category", category, "brand", "Elm");
        create("category", category);

        var products = page("category=" + category, "facets=brand,category", "limit=1");
        var articles = page("category=" + category, "facets=brand", "collapse=group");

        assertThat(products.getList("facets.brand")).containsExactly(count("Oak", 2), count("Elm", 1));
        assertThat(products.getList("facets.category")).containsExactly(count(category, 4));
        assertThat(products.getMap("facetBasis")).isEqualTo(Map.of("products", 4, "capped", false));
        assertThat(articles.getList("facets.brand")).containsExactly(count("Elm", 1), count("Oak", 1));
    }

    @Test
    void cappedFacetsAreNotAllOfOneCategory() {
        String top = category();
        String odd = category(top);
        String even = category(top);
        Sql.shared().execute("""
                insert into product (sku, name, price, currency, category)
                select md5(? || n), 'Bolt', 1, 'EUR', case n % 2 when 1 then ? else ? end from generate_series(1, 4200) n
                """, mine, odd, even);

        var page = page("category=" + top, "facets=category", "limit=1");

        assertThat(page.getBoolean("facetBasis.capped")).isTrue();
        assertThat(page.getList("facets.category.value")).containsExactlyInAnyOrder(odd, even);
    }

    @Test
    void aCursorOutlivesItsProduct() {
        long older = create("group", mine);
        long newer = create("group", mine);
        String next = page("group=" + mine, "limit=1").get("next");

        Api.admin().delete("/products/{id}", newer).then().statusCode(204);
        create("group", mine);

        assertThat(ids("group=" + mine, "cursor=" + next)).containsExactly(older);
    }

    @Test
    void aCursorServesOnlyItsOwnList() {
        create("group", mine);
        create("group", mine);
        String next = page("group=" + mine, "sort=price", "limit=1").get("next");
        String json = new String(Base64.getUrlDecoder().decode(next), StandardCharsets.UTF_8);

        ask("group=" + mine, "sort=-price", "cursor=" + next).statusCode(400).body(containsString("cursor"));
        ask("group=other", "sort=price", "cursor=" + next).statusCode(400);
        for (String forged : List.of(json.replace("\"10\"", "\"9\""), "{}", "null", "{\"id\": 1}")) {
            String cursor =
                    Base64.getUrlEncoder().withoutPadding().encodeToString(forged.getBytes(StandardCharsets.UTF_8));
            ask("group=" + mine, "sort=price", "cursor=" + cursor).statusCode(400);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "limit=0",
                "limit=201",
                "limit=x",
                "sort=cheap",
                "collapse=brand",
                "facets=price",
                "inStock=maybe",
                "drafts=1",
                "minPrice=x",
                "minPrice=-1",
                "maxPrice=1e999999999",
                "cursor=!",
                "ids=1,x",
                "q=a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7"
            })
    void aBadParameterIsRefusedByName(String parameter) {
        ask(parameter).statusCode(400).body(containsString(parameter.substring(0, parameter.indexOf('='))));
    }

    @Test
    void idsDoNotMixWithFilters() {
        ask("ids=1", "inStock=true").statusCode(400).body(containsString("inStock"));
    }

    private static Map<String, Object> count(String value, int count) {
        return Map.of("value", value, "count", count);
    }
}
