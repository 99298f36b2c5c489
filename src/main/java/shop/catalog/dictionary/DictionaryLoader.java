package shop.catalog.dictionary;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Guarded;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.strategy.Strategy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Fills the {@code dictionaries} cache. */
@Guarded(
        name = DictionaryLoader.DOMAIN,
        strategy = Strategy.BROADCAST,
        tables = "dictionary_entry",
        noun = "dictionary")
record DictionaryLoader(DictionaryRepository repository) implements CacheLoader<String, Dictionary> {

    static final String DOMAIN = "dictionaries";
    static final String NAME = "[A-Za-z0-9][A-Za-z0-9_-]{0,63}";
    static final String NAME_RULE =
            "must be 1 to 64 ASCII letters, digits, '-' or '_', starting with a letter or digit";

    /** The dictionary of dictionaries, which gives each one's size. Every change is logged under this key too. */
    static final String ALL = "*";

    private static final KeyFormat<String> KEYS = KeyFormat.matching(NAME + "|" + Pattern.quote(ALL), NAME_RULE);

    @Override
    public KeyFormat<String> keys() {
        return KEYS;
    }

    @Override
    public Map<String, Dictionary> load(Set<String> names) {
        Map<String, Dictionary> found = new HashMap<>(repository.dictionaries(names));
        if (names.contains(ALL)) {
            List<Dictionary.Entry> sizes = repository.summaries().stream()
                    .map(summary -> new Dictionary.Entry(summary.name(), Long.toString(summary.size()), null))
                    .toList();
            found.put(ALL, new Dictionary(ALL, sizes));
        }
        return found;
    }
}
