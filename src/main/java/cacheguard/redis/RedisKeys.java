package cacheguard.redis;

import jakarta.inject.Singleton;

/**
 * Every name that the service uses in Redis. Keys that one script touches share a hash tag, and so a slot.
 *
 * <p>Names hold the database's epoch, so that no other database, be it a clone or this one before a restore, shares
 * them. A sync may change the epoch, so ask for a name each time.
 */
@Singleton
public class RedisKeys {

    private final String prefix;
    private volatile String namespace;

    RedisKeys(RedisConfig config) {
        this.prefix = config.prefix();
        this.namespace = prefix;
    }

    public void enter(String epoch) {
        namespace = prefix + ":" + epoch;
    }

    public String copy(String domain, String key) {
        return namespace + ":copy:{" + domain + ":" + key + "}";
    }

    /** A pattern for SCAN that matches every copy of the domain. */
    public String copies(String domain) {
        return copy(domain, "").replaceAll("[*?\\[\\]\\\\]", "\\\\$0").replaceFirst("}$", "*}");
    }

    /** The reverse of {@link #copy}. */
    public String keyOfCopy(String domain, String name) {
        return name.substring(copy(domain, "").length() - 1, name.length() - 1);
    }

    public String evictions(String domain) {
        return namespace + ":evictions:" + domain;
    }

    public String lock(String domain, String key) {
        return namespace + ":lock:{" + domain + ":" + key + "}";
    }

    public String filter(String domain, int shard, String part) {
        return namespace + ":filter:{" + domain + ":" + shard + "}:" + part;
    }

    public String filterLock(String domain) {
        return namespace + ":filter-lock:" + domain;
    }

    public String client(String id) {
        return namespace + ":client:" + id;
    }

    public String channel() {
        return namespace + ":positions";
    }

    String probe() {
        return prefix + ":probe";
    }
}
