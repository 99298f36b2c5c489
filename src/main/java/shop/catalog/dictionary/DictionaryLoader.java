package shop.catalog.dictionary;

import cacheguard.cache.CacheLoader;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.control.ActivateRequestContext;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Fills the {@code dictionaries} cache: each dictionary under its name, and the list of them all under {@link #ALL}. */
@ApplicationScoped
class DictionaryLoader implements CacheLoader<Object> {

    static final String DOMAIN = "dictionaries";

    /** Not a valid name. The migration logs every change under this key too. */
    static final String ALL = "*";

    private final DictionaryRepository repository;

    DictionaryLoader(DictionaryRepository repository) {
        this.repository = repository;
    }

    @Override
    public String domain() {
        return DOMAIN;
    }

    @Override
    @ActivateRequestContext
    public Map<String, Object> load(Set<String> keys) {
        Map<String, Object> found = new HashMap<>(repository.dictionaries(keys));
        if (keys.contains(ALL)) {
            found.put(ALL, repository.summaries());
        }
        return found;
    }
}
