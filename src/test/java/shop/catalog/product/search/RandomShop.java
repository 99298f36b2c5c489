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
    static final List<String> CURRENCIES = List.of("EUR", "GBP", "USD");
    static final List<String> NOUNS = List.of("lantern", "carpet", "whisk");

    private static final String PAST = "2020-01-01T00:00:00Z";
    private static final String FUTURE = "2999-01-01T00:00:00Z";

    private final Random random;
    private final String tag = Products.unique();
    private final List<String> categories = new ArrayList<>();
    private final List<String> locations = List.of("default", tag + "-north", tag + "-south");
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
        for (String location : locations.subList(1, locations.size())) {
            Sql.shared()
                    .execute(
                            "insert into dictionary_entry (dictionary, code, label) values ('locations', ?, 'Depot')",
                            location);
            Sql.shared().execute("""
                    insert into stock_location (product_id, location, on_hand)
                    select id, ?, n % 3 from (select id, row_number() over (order by id) n from product where ? = any(tags)) numbered
                    where n % 5 in (?, ?)""", location, tag, random.nextInt(2), 2);
        }
        awaitPlainSql();
    }

    String tag() {
        return tag;
    }

    List<String> categories() {
        return categories;
    }

    List<String> locations() {
        return locations;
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
            String change = i % 2 == 0 ? "{\"price\": %s}" : "{\"prices\": {\"USD\": {\"price\": %s}}}";
            Products.patch(any(ids), change.formatted(amount())).statusCode(200);
        }
    }

    /** Moves every start and end that lies ahead to one near moment, and lets that pass. */
    void letSalesStartAndEnd() {
        String moment = Sql.shared().queryString("select utc_text(clock_timestamp() + interval '0.7 s')");
        Sql.shared().execute("""
                update product set
                    sale_starts_at = case sale_starts_at when '%1$s' then '%2$s' else sale_starts_at end,
                    sale_ends_at = case sale_ends_at when '%1$s' then '%2$s' else sale_ends_at end,
                    prices = cast(replace(cast(prices as text), '%1$s', '%2$s') as jsonb)
                where ? = any(tags)""".formatted(FUTURE, moment), tag);
        awaitPlainSql();
        Sql.shared().queryString("select pg_sleep_until('%s')".formatted(moment));
        // Unless the service has done so already.
        Sql.shared().queryString("select sale_log_due()");
        awaitPlainSql();
    }

    void changeStockElsewhereByPlainSql() {
        Sql.shared()
                .execute(
                        "update stock_location set on_hand = case on_hand when 0 then 3 else 0 end where location = ?",
                        locations.get(1));
        Sql.shared().execute("delete from stock_location where location = ? and on_hand = 1", locations.get(2));
        awaitPlainSql();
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
        String currency = random.nextInt(5) == 0 ? "GBP" : "EUR";
        Map<String, Map<String, @Nullable Object>> prices = new HashMap<>();
        for (String other : CURRENCIES) {
            if (!other.equals(currency) && random.nextBoolean()) {
                Map<String, @Nullable Object> price = new HashMap<>();
                price.put("price", amount());
                price.put("sale", sale());
                prices.put(other, price);
            }
        }
        return new @Nullable Object[] {
            "name",
            any(List.of("big ", "small ")) + any(NOUNS),
            "price",
            secret ? 999 : amount(),
            "currency",
            currency,
            "sale",
            sale(),
            "prices",
            prices,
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

    /** Half have none. The others' sales have ended, run, or are yet to start. */
    private @Nullable Map<String, Object> sale() {
        return random.nextBoolean()
                ? null
                : Map.of("price", amount(), any(List.of("startsAt", "endsAt")), any(List.of(PAST, FUTURE)));
    }

    private double amount() {
        return random.nextInt(16) / 2.0;
    }

    private @Nullable String mostly(String value) {
        return random.nextInt(5) == 0 ? null : value;
    }
}
