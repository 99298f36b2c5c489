package cacheguard.cache.probe;

import static cacheguard.support.Eventually.eventually;

import cacheguard.cache.CacheLoader;
import cacheguard.cache.Dependency;
import cacheguard.cache.KeyFormat;
import cacheguard.support.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Reads the probe table, and can stop a load between its read and its return, which is where races happen. */
public class ProbeLoader implements CacheLoader<String, String> {

    /** Holds one load. */
    public record Barrier(CompletableFuture<Void> reached, CompletableFuture<Void> opened) {

        public void awaitLoad() {
            eventually("the load").until(reached::isDone);
        }

        public void open() {
            opened.complete(null);
        }
    }

    private final Map<String, Barrier> barriers = new ConcurrentHashMap<>();

    public Barrier holdNextLoad(String key) {
        Barrier barrier = new Barrier(new CompletableFuture<>(), new CompletableFuture<>());
        barriers.put(key, barrier);
        return barrier;
    }

    @Override
    public KeyFormat<String> keys() {
        return KeyFormat.matching("(?s).+", "must not be empty");
    }

    /** A value written {@code @key} is made from that other row. */
    @Override
    public List<Dependency> dependencies(String value) {
        return value.startsWith("@") ? List.of(new Dependency("probe", value.substring(1))) : List.of();
    }

    @Override
    public Map<String, String> load(Set<String> keys) {
        Map<String, String> found = new HashMap<>();
        Object ids = keys.toArray(String[]::new);
        for (String row : Sql.shared().queryStrings("select id || '=' || value from probe where id = any(?)", ids)) {
            found.put(row.substring(0, row.indexOf('=')), row.substring(row.indexOf('=') + 1));
        }
        for (String key : keys) {
            Barrier barrier = barriers.remove(key);
            if (barrier != null) {
                barrier.reached().complete(null);
                barrier.opened().join();
            }
        }
        return found;
    }
}
