package shop.catalog.consistency.history;

import cacheguard.consistency.history.CheckedDomain;
import cacheguard.support.Call;
import com.fasterxml.jackson.databind.JsonNode;

/** Keeps the text in the label of a dictionary's only entry, with which the dictionary comes and goes. */
public final class CheckedDictionaries implements CheckedDomain {

    @Override
    public String path(String key) {
        return "/dictionaries/" + key;
    }

    @Override
    public Call update(String key, String value) {
        return Call.put(entry(key), "{\"label\": \"%s\"}".formatted(value));
    }

    @Override
    public Call delete(String key) {
        return Call.delete(entry(key));
    }

    @Override
    public String valueOf(JsonNode body) {
        return body.at("/entries/0/label").asText();
    }

    private String entry(String key) {
        return path(key) + "/entries/only";
    }
}
