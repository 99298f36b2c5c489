package cacheguard.cache.coherence;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Document;
import cacheguard.cache.Documents;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Asks a domain's loader apart from every reader, so that a key which the loader cannot take fails nobody else. */
public record DirectLoader(CacheLoader<?> loader, Documents documents, DatabaseGuard origin) {

    /** Blocks. Returns the values that exist. */
    public Map<String, Document> load(Collection<String> keys) {
        return origin.call(Lane.ADMIN, () -> {
                    Map<String, Document> found = new HashMap<>();
                    loader.load(Set.copyOf(keys)).forEach((key, value) -> found.put(key, documents.of(value)));
                    return found;
                })
                .await()
                .indefinitely();
    }
}
