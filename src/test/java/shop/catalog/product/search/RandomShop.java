package shop.catalog.product.search;

import static cacheguard.support.Eventually.eventually;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.not;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Products;

/**
 * Products full of ties and gaps, whose variants differ in every field. One tag sets them apart from other tests' products.
 * Drafts also have values of their own, which no list may show.
 */
final class RandomShop {

    static final List<String> BRANDS = List.of("Ash", "Birch", "Grün & Co", "ash");
    static final List<String> COLOURS = List.of("red", "Red", "sky blue", "海军蓝");
    static final List<String> SIZES = List.of("S", "M", "L");
    static final List<String> TAGS = List.of("eco", "gift", "sale");
    static final List<String> NOUNS = List.of("lantern", "carpet", "whisk");

    private final Random random;
    private final String tag = Products.unique();
    private final List<String> categories = new ArrayList<>();
    private final List<Long> ids = new ArrayList<>();

    RandomShop(Random random, int size) {
        this.random = random;
        categories.add(Products.category());
        categories.add(Products.category());
        for (int parent : List.of(0, 0, 2, 2, 1)) {
            categories.add(Products.category(categories.get(parent)));
        }
        for (int i = 0; i < size; i++) {
            ids.add(Products.create(fields()));
        }
        // A third was never stocked. The rest is sold out, held, in stock or not counted.
        Sql.shared().execute("""
                insert into stock (product_id, on_hand, tracked)
                select id, n % 4, n % 7 <> 0
                from (select id, row_number() over (order by id) n from product where ? = any(tags)) numbered where n % 3 <> 0""", tag);
        Sql.shared()
                .queryStrings("select id from product join stock on product_id = id"
                        + " where '%s' = any(tags) and on_hand = 1 order by id limit 5".formatted(tag))
                .forEach(id -> {
                    Products.hold(Long.parseLong(id), 1);
                    ids.remove(Long.valueOf(id));
                });
        awaitPlainSql();
    }

    String tag() {
        return tag;
    }

    List<String> categories() {
        return categories;
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Creates one product, replaces one and deletes one, all through the API. */
    void changeProducts() {
        ids.add(Products.create(fields()));
        Api.admin()
                .body(Products.body(fields()))
                .put("/products/{id}", any(ids))
                .then()
                .statusCode(200);
        Api.admin()
                .delete("/products/{id}", ids.remove(random.nextInt(ids.size())))
                .then()
                .statusCode(204);
    }

    void changePrices() {
        for (int i = 0; i < 12; i++) {
            Products.patch(any(ids), "{\"price\": %s}".formatted(random.nextInt(16) / 2.0))
                    .statusCode(200);
        }
    }

    void changeStockByPlainSql() {
        Sql.shared().execute("""
                update stock set on_hand = case on_hand when 0 then 3 else 0 end
                from product where id = product_id and ? = any(tags) and reserved = 0""", tag);
        awaitPlainSql();
    }

    /** Hangs a category, with two below it, under the other top category. */
    void moveCategory() {
        Api.admin()
                .body(Map.of("label", "Things", "parent", categories.get(1)))
                .put("/dictionaries/categories/entries/{code}", categories.get(2))
                .then()
                .statusCode(200);
    }

    /** Changes arrive in order, so the earlier ones are listed once a last one is. */
    private void awaitPlainSql() {
        String sku = Products.unique();
        Products.stock(Products.create("sku", sku), 1, true);
        eventually("lists show the plain SQL")
                .untilAsserted(() -> Api.anonymous()
                        .get("/products?inStock=true&sku=" + sku)
                        .then()
                        .header("Cache-Status", not(containsString("catching-up")))
                        .body("total", equalTo(1)));
    }

    private @Nullable Object[] fields() {
        boolean draft = random.nextInt(6) == 0;
        boolean secret = draft && random.nextBoolean();
        Map<String, String> attributes = new HashMap<>();
        attributes.put("Colour", secret ? "unreleased" : mostly(any(COLOURS)));
        attributes.put("Size", mostly(any(SIZES)));
        attributes.values().removeIf(value -> value == null);
        List<String> tags = Stream.concat(Stream.of(tag), TAGS.stream().filter(unused -> random.nextBoolean()))
                .toList();
        return new @Nullable Object[] {
            "name",
            any(List.of("big ", "small ")) + any(NOUNS),
            "price",
            secret ? 999 : random.nextInt(16) / 2.0,
            "brand",
            secret ? "Unreleased" : mostly(any(BRANDS)),
            "category",
            mostly(any(categories)),
            "group",
            mostly(tag + random.nextInt(30)),
            "attributes",
            attributes,
            "tags",
            tags,
            "published",
            !draft
        };
    }

    private @Nullable String mostly(String value) {
        return random.nextInt(5) == 0 ? null : value;
    }
}
