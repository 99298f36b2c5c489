package cacheguard.cache.runtime;

import static java.util.stream.Collectors.toSet;

import cacheguard.cache.Batch;
import cacheguard.cache.CacheLoader;
import cacheguard.cache.Document;
import cacheguard.cache.Guarded;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.ValueType;
import cacheguard.cache.coherence.ChangeIndex;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.quarkus.arc.Arc;
import io.quarkus.arc.ManagedContext;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What an application has declared about one domain: its loader, that loader's annotation, and its types. */
record Declaration<K, V>(
        CacheLoader<K, V> loader,
        Guarded guarded,
        KeyFormat<K> format,
        JavaType keyType,
        ValueType<V> valueType,
        ValueType<Batch<K, V>> batchType) {

    /** Takes the loader's class and the types of its bean. */
    static <K, V> Declaration<K, V> of(CacheLoader<K, V> loader, Class<?> type, Set<Type> types, ObjectMapper mapper) {
        JavaType declared = types.stream()
                .map(mapper::constructType)
                .filter(each -> each.hasRawClass(CacheLoader.class))
                .findAny()
                .orElseThrow();
        Guarded guarded = guarded(type);
        JavaType key = declared.containedType(0);
        ValueType<V> value = new ValueType<>(mapper, declared.containedType(1), guarded.noun());
        JavaType batch = mapper.getTypeFactory().constructParametricType(Batch.class, key, value.json());
        return new Declaration<>(loader, guarded, loader.keys(), key, value, value.other(batch));
    }

    static Guarded guarded(Class<?> loader) {
        Guarded guarded = loader.getAnnotation(Guarded.class);
        if (guarded == null) {
            throw new IllegalStateException(
                    loader.getName() + " names no domain. It must be a CacheLoader with @Guarded.");
        }
        return guarded;
    }

    String name() {
        return guarded.name();
    }

    /** Blocks. A text that is no key, as an operator may pin, is absent. */
    Map<String, Document> load(Set<String> texts, ChangeIndex index) {
        Set<K> keys = texts.stream().map(format::parse).filter(Objects::nonNull).collect(toSet());
        Map<String, Document> found = new HashMap<>();
        inNewRequest(() -> loader.load(keys)
                .forEach(
                        (key, value) -> found.put(key.toString(), valueType.write(value, loader.dependencies(value)))));
        found.values().forEach(document -> document.dependencies().forEach(index::requireFollowed));
        return found;
    }

    /** Gives Panache a fresh session, without the trip that a commit costs. */
    private static void inNewRequest(Runnable work) {
        ManagedContext request = Arc.container().requestContext();
        request.activate();
        try {
            work.run();
        } finally {
            request.terminate();
        }
    }
}
