package cacheguard.consistency;

/** Where Redis holds an item's copy and its rebuild lock. */
final class CopyKeys {

    private CopyKeys() {}

    static String copy(String domain, Item item) {
        return "catalog:v1:copy:{%s:%s}".formatted(domain, item.key());
    }

    static String lock(String domain, Item item) {
        return "catalog:v1:lock:{%s:%s}".formatted(domain, item.key());
    }
}
