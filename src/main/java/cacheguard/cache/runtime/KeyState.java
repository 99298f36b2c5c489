package cacheguard.cache.runtime;

import cacheguard.cache.store.Copy;
import cacheguard.cache.strategy.Stores;
import org.jspecify.annotations.Nullable;

/**
 * What this instance holds about one key of a stamped domain, outdated or not.
 *
 * @param ruledOut whether its Bloom filter says that the key does not exist
 */
public record KeyState(
        long lastChange,
        boolean ruledOut,
        @Nullable Copy l1,
        @Nullable Copy nullMarker) {

    static KeyState of(Stores stores, String key) {
        return new KeyState(
                stores.changes().lastChange(key),
                stores.localFilter().rulesOut(key),
                stores.l1().inspect(key),
                stores.markers().inspect(key));
    }
}
