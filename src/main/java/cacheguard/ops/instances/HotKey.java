package cacheguard.ops.instances;

import cacheguard.cache.metrics.Activity;
import cacheguard.cache.metrics.Window;
import io.quarkus.runtime.annotations.RegisterForReflection;

/**
 * One key's estimated rates over the last 10 seconds.
 *
 * @param missesPerSecond reads that waited for the database, each counted even if they shared a load
 */
@RegisterForReflection
public record HotKey(String key, double readsPerSecond, double missesPerSecond, double loadsPerSecond) {

    static final int RANKED = 50;

    static HotKey of(String key, Activity activity) {
        return new HotKey(
                key,
                Window.perSecond(activity.found().of(key) + activity.absent().of(key)),
                Window.perSecond(activity.misses().of(key)),
                Window.perSecond(activity.loads().of(key)));
    }

    HotKey plus(HotKey other) {
        return new HotKey(
                key,
                readsPerSecond + other.readsPerSecond,
                missesPerSecond + other.missesPerSecond,
                loadsPerSecond + other.loadsPerSecond);
    }
}
