package cacheguard.cache.penetration;

import cacheguard.async.Time;
import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.Copy;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import java.time.Duration;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The keys that loads did not find. They are kept apart from L1, so that an attack cannot push real values out. */
public final class NullMarkers {

    /** Up to this share of the limit, markers are ordinary traffic. */
    private static final double CALM = 0.1;

    private static final int BYTES_EACH = 200;

    private final Domain domain;
    private final IntSupplier instances;
    private final Cache<String, Copy> markers;

    public NullMarkers(Domain domain, Time time, IntSupplier instances) {
        this.domain = domain;
        this.instances = instances;
        this.markers = Caffeine.newBuilder()
                .maximumSize(domain.policy().nullLimit())
                .expireAfter(Expiry.<String, Copy>writing(
                        (key, marker) -> Duration.ofMillis(marker.freshUntil() - time.millis())))
                .ticker(time::nanos)
                .executor(Runnable::run)
                .build();
        domain.metrics().gauge("null.markers", this::size);
        domain.metrics().gauge("null.markers.bytes", () -> size() * BYTES_EACH);
        domain.metrics().gauge("null.markers.limit", () -> domain.policy().nullLimit());
        domain.metrics().gauge("null.ttl.seconds", () -> ttl().toMillis() / 1e3);
    }

    public boolean covers(String key, long minStamp) {
        Copy marker = markers.getIfPresent(key);
        return marker != null && marker.stamp() >= minStamp && domain.policy().nullMarkers();
    }

    /** For operators: the marker even if it is outdated, without counting as a read. */
    public @Nullable Copy inspect(String key) {
        return markers.policy().getIfPresentQuietly(key);
    }

    public void put(String key, Copy marker) {
        if (domain.policy().nullMarkers()) {
            markers.asMap().merge(key, marker, (held, offered) -> offered.stamp() >= held.stamp() ? offered : held);
        }
    }

    /** The TTL for a new marker, which grows as markers pile up. A created key is seen at once regardless. */
    public Duration ttl() {
        CachePolicy policy = domain.policy();
        double fill = (double) size() / policy.nullLimit();
        double pressure = Math.min(1, Math.max(0, (fill - CALM) / (1 - CALM)));
        long base = policy.nullTtl().toMillis();
        return Duration.ofMillis(base + (long) (Math.max(0, policy.nullMaxTtl().toMillis() - base) * pressure));
    }

    /** Whether Redis may get another. Markers expire here when they do there, so each instance counts its own share. */
    public boolean mayShare() {
        CachePolicy policy = domain.policy();
        return policy.nullMarkers() && size() * instances.getAsInt() < policy.nullLimit();
    }

    /** Follows a change of policy, and drops what has expired. */
    public void resize() {
        markers.policy().eviction().orElseThrow().setMaximum(domain.policy().nullLimit());
        markers.cleanUp();
    }

    public long size() {
        return markers.estimatedSize();
    }
}
