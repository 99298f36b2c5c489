package shop.catalog.consistency;

import static shop.catalog.consistency.ListedProducts.id;
import static shop.catalog.consistency.ListedProducts.sku;

import cacheguard.consistency.history.ListedDomain;
import cacheguard.support.Call;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import shop.catalog.product.Products;

/** Each update brings a product into stock, or takes it out again. Lists may show that a second late. */
final class ListedStock implements ListedDomain {

    private static final String LISTED = "in stock";

    private final Set<String> stockedKeys = ConcurrentHashMap.newKeySet();
    private final Set<String> stockingValues = ConcurrentHashMap.newKeySet();

    @Override
    public List<Listing> listings() {
        return List.of(new Listing(
                key -> "/products?inStock=true&sku=" + sku(key),
                page -> page.path("total").asInt() == 0 ? NOTHING : LISTED,
                value -> stockingValues.contains(value) ? LISTED : NOTHING));
    }

    @Override
    public Duration lateness() {
        return Duration.ofSeconds(1);
    }

    @Override
    public String path(String key) {
        return "/products/" + id(key);
    }

    @Override
    public Call create(String name, String value) {
        return Call.post("/products", """
                {"sku": "%s", "name": "Sold out now and then", "price": 9.90, "currency": "EUR"}""".formatted(Products.unique()));
    }

    @Override
    public Call update(String key, String value) {
        boolean stocking = !stockedKeys.remove(key);
        if (stocking) {
            stockedKeys.add(key);
            stockingValues.add(value);
        }
        return Call.put("/stock/" + id(key), "{\"onHand\": %d}".formatted(stocking ? 5 : 0));
    }

    @Override
    public String createdKey(String name, JsonNode created) {
        return ListedProducts.keyOf(created);
    }
}
