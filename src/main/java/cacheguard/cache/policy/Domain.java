package cacheguard.cache.policy;

import cacheguard.cache.metrics.CacheMetrics;
import cacheguard.cache.metrics.Traffic;

/** What every part of one cache shares: its name, its metrics, and a policy that may change while it runs. */
public final class Domain {

    private final String name;
    private final CacheMetrics metrics;
    private final Traffic traffic;
    private volatile CachePolicy policy;

    public Domain(String name, CachePolicy policy, CacheMetrics metrics) {
        this.name = name;
        this.policy = policy;
        this.metrics = metrics;
        this.traffic = new Traffic(metrics);
    }

    public String name() {
        return name;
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
