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
import shop.catalog.product.Products;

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
        Lists.awaitPlainSql();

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
        create("category", category, "tags", List.of(mine), "brand", "Oak", "group", mine);
        create("category", category, "tags", List.of(mine), "brand", "Oak", "group", mine);
        create("category", category, "tags", List.of(mine), "brand", "Elm");
        create("category", category, "tags", List.of(mine));

        var products = page("tag=" + mine, "facets=brand,category", "limit=1");
        var articles = page("category=" + category, "facets=brand", "collapse=group");

        assertThat(products.getList("facets.brand")).containsExactly(count("Oak", 2), count("Elm", 1));
        assertThat(products.getList("facets.category")).containsExactly(count(category, 4));
        assertThat(products.getMap("facetBasis")).isEqualTo(Map.of("products", 4));
        assertThat(articles.getList("facets.brand")).containsExactly(count("Elm", 1), count("Oak", 1));
    }

    @Test
    void facetsAreExactHoweverManyMatch() {
        String top = category();
        String odd = category(top);
        String even = category(top);
        Sql.shared().execute("""
                insert into product (sku, name, price, currency, category, brand)
                select md5(? || n), 'Bolt', 1, 'EUR', case n % 2 when 1 then ? else ? end, ? from generate_series(1, 4200) n
                """, mine, odd, even, mine);
        Lists.awaitPlainSql();

        var page = page("category=" + top, "brand=" + mine, "facets=category", "limit=1");

        assertThat(page.getInt("total")).isEqualTo(4200);
        assertThat(page.getList("facets.category")).containsExactlyInAnyOrder(count(odd, 2100), count(even, 2100));
    }

    @Test
    void aFacetLeavesOutItsOwnFilter() {
        create(variant("Oak", "red", "S", 5, mine + "a"));
        create(variant("Oak", "red", "M", 20, mine + "a"));
        create(variant("Oak", "red", "L", 21, mine + "a"));
        create(variant("Oak", "blue", "M", 22, mine + "a"));
        create(variant("Elm", "red", "M", 23, mine + "b"));
        create(variant("Ash", "green", "M", 24, mine + "c"));

        var page = page(
                "tag=" + mine,
                "brand=Oak",
                "attributes.Colour=red",
                "minPrice=10",
                "collapse=group",
                "facets=brand,tag,price,attributes");

        assertThat(page.getInt("total")).isOne();
        assertThat(page.getInt("facetBasis.products")).isEqualTo(2);
        assertThat(page.getMap("priceRange")).isEqualTo(Map.of("min", 5, "max", 21));
        assertThat(page.getMap("facets"))
                .isEqualTo(Map.of(
                        "brand", List.of(count("Elm", 1), count("Oak", 1)),
                        "tag", List.of(count(mine, 1)),
                        "attributes.Colour", List.of(count("blue", 1), count("red", 1)),
                        "attributes.Size", List.of(count("L", 1), count("M", 1))));
    }

    @Test
    void anAttributeTakesAnyOfItsValuesAndAllAttributesMustMatch() {
        long red = create(variant("Oak", "red", "S", 5, mine));
        long blue = create(variant("Oak", "blue", "S", 5, mine));
        create(variant("Oak", "blue", "M", 5, mine));
        create(variant("Oak", "green", "S", 5, mine));

        assertThat(ids("tag=" + mine, "attributes.Colour=red", "attributes.Colour=blue", "attributes.Size=S"))
                .containsExactly(blue, red);
        assertThat(ids("tag=" + mine, "attributes." + mine + "=red", "facets=attributes"))
                .isEmpty();
    }

    @Test
    void aHotPageShowsEveryAnsweredWrite() {
        String top = category();
        String other = category();
        long id = create("category", category(top));
        String[] cheap = {"category=" + top, "maxPrice=10"};

        for (String change : List.of(
                "{\"price\": 11}",
                "{\"price\": 9}",
                "{\"published\": false}",
                "{\"published\": true}",
                "{\"category\": \"" + other + "\"}",
                "{\"category\": \"" + top + "\"}")) {
            List<Long> before = ids(cheap);
            assertThat(List.of(ids(cheap), ids(cheap))).containsOnly(before);
            Products.patch(id, change).statusCode(200);
            assertThat(ids(cheap)).as(change).isEqualTo(before.isEmpty() ? List.of(id) : List.of());
        }
    }

    @Test
    void aListHasATagAndSaysWhereItCameFrom() {
        create("group", mine);
        String tag = ask("group=" + mine).extract().header("ETag");

        for (int untilItIsHot = 0; untilItIsHot < 3; untilItIsHot++) {
            Api.anonymous()
                    .header("If-None-Match", tag)
                    .get("/products?group=" + mine)
                    .then()
                    .statusCode(304)
                    .header("Cache-Status", "catalog; hit; detail=index");
        }
    }

    @Test
    void aRenamedOrMovedCategoryIsListedAtOnce() {
        String top = category();
        String moved = category();
        long id = create("category", moved);

        Api.admin()
                .body(Map.of("label", mine, "parent", top))
                .put("/dictionaries/categories/entries/" + moved)
                .then()
                .statusCode(200);

        assertThat(ids("q=" + mine, "category=" + top)).containsExactly(id);
    }

    @Test
    void aWritersListOfDraftsIsNeverGivenToOthers() {
        long draft = create("group", mine, "published", false);
        String path = "/products?drafts=true&group=" + mine;

        for (int untilItWouldBeHot = 0; untilItWouldBeHot < 3; untilItWouldBeHot++) {
            assertThat(Api.admin().get(path).jsonPath().getList("items.id", Long.class))
                    .containsExactly(draft);
        }
        Api.anonymous().get(path).then().statusCode(401);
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
                "facets=sku",
                "facets=attributes.",
                "attributes.Colour=",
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

    private Object[] variant(String brand, String colour, String size, int price, String group) {
        return new Object[] {
            "brand",
            brand,
            "attributes",
            Map.of("Colour", colour, "Size", size),
            "price",
            price,
            "group",
            group,
            "tags",
            List.of(mine)
        };
    }

    private static Map<String, Object> count(String value, int count) {
        return Map.of("value", value, "count", count);
    }
}
