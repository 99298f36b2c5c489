package shop.catalog.consistency;

import cacheguard.support.Call;
import cacheguard.tested.Table;
import cacheguard.tested.TestedDomain;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** Keeps the text in a user's display name. */
final class CheckedProfiles implements TestedDomain {

    @Override
    public String name() {
        return "users";
    }

    @Override
    public Table table() {
        return new Table("user_profile", "id", "display_name", Map.of());
    }

    @Override
    public String path(String key) {
        return "/users/" + key;
    }

    @Override
    public Call update(String key, String value) {
        return Call.put(path(key), "{\"displayName\": \"%s\"}".formatted(value));
    }

    @Override
    public String valueOf(JsonNode body) {
        return body.path("displayName").asText();
    }
}
