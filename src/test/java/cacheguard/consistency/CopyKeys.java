package cacheguard.consistency;

import cacheguard.Service;

/** Where Redis holds an item's copy and its rebuild lock. */
final class CopyKeys {

    private CopyKeys() {}

    static String copy(Item item) {
        return (Service.NAME + ":v1:copy:{%s:%s}").formatted(item.domain().name(), item.key());
    }

    static String lock(Item item) {
        return (Service.NAME + ":v1:lock:{%s:%s}").formatted(item.domain().name(), item.key());
    }
}
