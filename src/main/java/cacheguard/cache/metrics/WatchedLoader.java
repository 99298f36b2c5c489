package cacheguard.cache.metrics;

import cacheguard.cache.CacheLoader;
import java.util.Map;
import java.util.Set;

/** Shows a domain's traffic which keys reach the database. */
public record WatchedLoader<V>(CacheLoader<V> loader, Traffic traffic) implements CacheLoader<V> {

    @Override
    public String domain() {
        return loader.domain();
    }

    @Override
    public Map<String, V> load(Set<String> keys) {
        traffic.loading(keys);
        return loader.load(keys);
    }
}
