package cacheguard.cache.policy;

import cacheguard.cache.metrics.CacheMetrics;
import cacheguard.cache.metrics.Traffic;

/** What every part of one cache shares: its name, its metrics, and a policy that may change while it runs. */
public final class Domain {

    private final String name;
    private final String versionedName;
    private final CacheMetrics metrics;
    private final Traffic traffic;
    private volatile CachePolicy policy;

    public Domain(String name, String version, CachePolicy policy, CacheMetrics metrics) {
        this.name = name;
        this.versionedName = name + "." + version;
        this.policy = policy;
        this.metrics = metrics;
        this.traffic = new Traffic(metrics);
    }

    public String name() {
        return name;
    }

    /** Names the domain's copies and locks in Redis, which only releases with the same type of value share. */
    public String versionedName() {
        return versionedName;
    }

    public CacheMetrics metrics() {
        return metrics;
    }

    public Traffic traffic() {
        return traffic;
    }

    public CachePolicy policy() {
        return policy;
    }

    public void changePolicy(CachePolicy changed) {
        policy = changed;
    }
}
