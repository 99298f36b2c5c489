package cacheguard.cache;

/** A key of another domain whose rows went into a value, as a region's name goes into each of its stores. */
public record Dependency(String domain, String key) {

    public static <K> Dependency on(Class<? extends CacheLoader<K, ?>> loader, K key) {
        return new Dependency(loader.getAnnotation(Guarded.class).name(), String.valueOf(key));
    }
}
