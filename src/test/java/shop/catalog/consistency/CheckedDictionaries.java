package shop.catalog.consistency;

import cacheguard.support.Call;
import cacheguard.tested.Table;
import cacheguard.tested.TestedDomain;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;

/** Keeps the text in the label of a dictionary's only entry, with which the dictionary comes and goes. */
final class CheckedDictionaries implements TestedDomain {

    @Override
    public String name() {
        return "dictionaries";
    }

    @Override
    public Table table() {
        return new Table("dictionary_entry", "dictionary", "label", Map.of("code", "'only'"));
    }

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
