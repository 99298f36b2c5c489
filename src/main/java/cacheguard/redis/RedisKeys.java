package cacheguard.redis;

import jakarta.inject.Singleton;

/** Every name that the service uses in Redis. Keys that one script touches share a hash tag, and so a slot. */
@Singleton
public class RedisKeys {

    /** Raise this with any change to what is stored, a domain's JSON included, so that releases can run side by side. */
    private static final int PAYLOAD_VERSION = 1;

    private final String prefix;
    private final String versioned;

    RedisKeys(RedisConfig config) {
        this.prefix = config.prefix();
        this.versioned = prefix + ":v" + PAYLOAD_VERSION;
    }

    public String copy(String domain, String key) {
        return versioned + ":copy:{" + domain + ":" + key + "}";
    }

    /** A pattern for SCAN that matches every copy of the domain. */
    public String copies(String domain) {
        return copy(domain, "").replaceAll("[*?\\[\\]\\\\]", "\\\\$0").replaceFirst("}$", "*}");
    }

    /** The reverse of {@link #copy}. */
    public String keyOfCopy(String domain, String name) {
        return name.substring(copy(domain, "").length() - 1, name.length() - 1);
    }

    public String hotKeys(String domain) {
        return versioned + ":hot:" + domain;
    }

    public String lock(String domain, String key) {
        return versioned + ":lock:{" + domain + ":" + key + "}";
    }

    public String filter(String domain, int shard, String part) {
        return versioned + ":filter:{" + domain + ":" + shard + "}:" + part;
    }

    public String filterLock(String domain) {
        return versioned + ":filter-lock:" + domain;
    }

    public String client(String id) {
        return prefix + ":client:" + id;
    }

    public String channel() {
        return prefix + ":positions";
    }

    String probe() {
        return prefix + ":probe";
    }
}
