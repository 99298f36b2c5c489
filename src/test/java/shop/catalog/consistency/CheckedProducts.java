package shop.catalog.consistency;

import cacheguard.support.Call;
import cacheguard.tested.Table;
import cacheguard.tested.TestedDomain;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps the text in a product's name. */
final class CheckedProducts implements TestedDomain {

    private final AtomicLong lastId = new AtomicLong();

    @Override
    public String name() {
        return "products";
    }

    @Override
    public Table table() {
        return new Table("product", "id", "name", Map.of("sku", "'SKU-' || n", "price", "10", "currency", "'EUR'"));
    }

    @Override
    public String path(String key) {
        return "/products/" + key;
    }

    @Override
    public Call create(String name, String value) {
        return Call.post("/products", body(value));
    }

    @Override
    public Call update(String key, String value) {
        return Call.put(path(key), body(value));
    }

    @Override
    public String valueOf(JsonNode body) {
        return body.path("name").asText();
    }

    @Override
    public String createdKey(String name, JsonNode created) {
        long id = created.path("id").asLong();
        lastId.set(id);
        return Long.toString(id);
    }

    @Override
    public String likelyKey(String name) {
        return Long.toString(lastId.get() + 1);
    }

    private static String body(String name) {
        return """
                {"sku": "%s", "name": "%s", "price": 9.90, "currency": "EUR"}""".formatted(UUID.randomUUID(), name);
    }
}
