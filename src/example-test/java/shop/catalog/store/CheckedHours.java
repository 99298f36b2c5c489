package shop.catalog.store;

import cacheguard.consistency.history.CheckedDomain;
import cacheguard.support.Call;
import com.fasterxml.jackson.databind.JsonNode;

/** Keeps the text in a store's hours, so that an update changes the child table alone. */
final class CheckedHours implements CheckedDomain {

    @Override
    public String path(String key) {
        return "/stores/" + key;
    }

    @Override
    public Call update(String key, String value) {
        return Call.put(
                path(key), "{\"name\": \"Harbour\", \"rating\": 0, \"hours\": {\"MONDAY\": \"%s\"}}".formatted(value));
    }

    @Override
    public String valueOf(JsonNode body) {
        return body.at("/hours/MONDAY").asText();
    }
}
