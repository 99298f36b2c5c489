package shop.catalog.consistency.history;

import cacheguard.consistency.history.CheckedDomain;
import cacheguard.support.Call;
import com.fasterxml.jackson.databind.JsonNode;

/** Keeps the text in a user's display name. */
public final class CheckedProfiles implements CheckedDomain {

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
