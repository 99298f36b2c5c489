package cacheguard.cache;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;

/** The values asked for, in that order and once each, and the keys that have none. */
@RegisterForReflection
public record Batch<K, V>(List<V> items, List<K> missing) {}
