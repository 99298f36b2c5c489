package shop.catalog.store;

import cacheguard.support.Call;
import cacheguard.tested.Table;
import cacheguard.tested.TestedDomain;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** Keeps the text in a store's name. */
final class CheckedStores implements TestedDomain {

    @Override
    public String name() {
        return "stores";
    }

    @Override
    public Table table() {
        return new Table("store", "id", "name", Map.of());
    }

    @Override
    public String path(String key) {
        return "/stores/" + key;
    }

    @Override
    public Call update(String key, String value) {
        return Call.put(path(key), "{\"name\": \"%s\", \"rating\": 0, \"hours\": {}}".formatted(value));
    }

    @Override
    public String valueOf(JsonNode body) {
        return body.path("name").asText();
    }
}
