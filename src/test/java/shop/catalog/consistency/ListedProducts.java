package shop.catalog.consistency;

import static java.util.stream.Collectors.joining;

import cacheguard.consistency.history.ListedDomain;
import cacheguard.support.Call;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import shop.catalog.product.Products;

/**
 * Keeps the text in a product's name and brand. The text also decides its category and a word of its description, so
 * writes move it into and out of lists. A key is the id and the SKU, which is the product's group too.
 */
record ListedProducts(List<Listing> listings) implements ListedDomain {

    static final Listing CATEGORY_PAGE = new Listing(
            key -> "/products?category=walnut&sort=price&group=" + sku(key),
            ListedProducts::names,
            ListedProducts::ifWalnut);

    /** Items come from the product cache, and counts from the index alone. */
    static final Listing FACET_COUNTS = new Listing(
            key -> "/products?category=woods&collapse=group&facets=brand&group=" + sku(key),
            page -> page.at("/facets/brand")
                    .valueStream()
                    .map(brand ->
                            brand.path("count") + " of " + brand.path("value").asText())
                    .collect(joining()),
            value -> "1 of " + value);

    static final Listing SEARCH =
            new Listing(key -> "/products?q=walnut+" + sku(key), ListedProducts::names, ListedProducts::ifWalnut);

    static final List<Listing> ALL = List.of(CATEGORY_PAGE, FACET_COUNTS, SEARCH);

    @Override
    public List<Call> preparation() {
        String entries = "/dictionaries/categories/entries/";
        String below = "{\"label\": \"A wood\", \"parent\": \"woods\"}";
        return List.of(
                Call.put(entries + "woods", "{\"label\": \"Woods\"}"),
                Call.put(entries + "walnut", below),
                Call.put(entries + "cherry", below));
    }

    @Override
    public String path(String key) {
        return "/products/" + id(key);
    }

    @Override
    public Call create(String name, String value) {
        return Call.post("/products", body(Products.unique(), value));
    }

    @Override
    public Call update(String key, String value) {
        return Call.put(path(key), body(sku(key), value));
    }

    @Override
    public String createdKey(String name, JsonNode created) {
        return keyOf(created);
    }

    static String keyOf(JsonNode product) {
        return product.path("id") + "/" + product.path("sku").asText();
    }

    static String id(String key) {
        return key.split("/", -1)[0];
    }

    static String sku(String key) {
        return key.substring(key.indexOf('/') + 1);
    }

    private static String names(JsonNode page) {
        return page.path("items")
                .valueStream()
                .map(item -> item.path("name").asText())
                .collect(joining());
    }

    private static String ifWalnut(String value) {
        return wood(value).equals("walnut") ? value : NOTHING;
    }

    private static String wood(String value) {
        return value.hashCode() % 2 == 0 ? "walnut" : "cherry";
    }

    private static String body(String sku, String value) {
        return """
                {"sku": "%1$s", "group": "%1$s", "name": "%2$s", "brand": "%2$s", "category": "%3$s",
                 "description": "Made of %3$s", "price": 9.90, "currency": "EUR"}""".formatted(sku, value, wood(value));
    }
}
