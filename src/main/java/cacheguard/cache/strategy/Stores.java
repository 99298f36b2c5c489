package cacheguard.cache.strategy;

import cacheguard.cache.Source;
import cacheguard.cache.coherence.ChangeIndex;
import cacheguard.cache.coherence.DomainChanges;
import cacheguard.cache.penetration.LocalBloomFilter;
import cacheguard.cache.penetration.NullMarkers;
import cacheguard.cache.penetration.RedisBloomFilter;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.L1Cache;
import cacheguard.cache.store.L1Copy;
import cacheguard.cache.store.L2Cache;
import org.jspecify.annotations.Nullable;

/** Every place where a stamped cache keeps something about its domain, and what it knows of the domain's changes. */
public record Stores(
        Domain domain,
        ChangeIndex index,
        DomainChanges changes,
        L1Cache l1,
        LocalBloomFilter localFilter,
        NullMarkers markers,
        L2Cache l2,
        RedisBloomFilter redisFilter) {

    /** What this process holds about the key that no known change has outdated, however old it is. */
    public @Nullable Copy held(String key) {
        long minStamp = changes.lastChange(key);
        L1Copy held = l1.get(key, minStamp);
        if (held != null) {
            return held.copy();
        }
        boolean absent = localFilter.rulesOut(key) || markers.covers(key, minStamp);
        return absent ? new Copy(null, minStamp, Long.MAX_VALUE, Source.L1) : null;
    }
}
