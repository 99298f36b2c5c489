package cacheguard.cache.strategy;

import cacheguard.cache.coherence.DomainChanges;
import cacheguard.cache.penetration.LocalBloomFilter;
import cacheguard.cache.penetration.NullMarkers;
import cacheguard.cache.penetration.RedisBloomFilter;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.L1Cache;
import cacheguard.cache.store.L2Cache;

/** Every place where a stamped cache keeps something about its domain. */
public record Stores(
        Domain domain,
        DomainChanges changes,
        L1Cache l1,
        NullMarkers markers,
        L2Cache l2,
        LocalBloomFilter localFilter,
        RedisBloomFilter sharedFilter) {

    static Stores open(Domain domain, Infrastructure shared) {
        DomainChanges changes = shared.index().follow(domain.name());
        L1Cache l1 = new L1Cache(domain, shared.time());
        changes.onChange(change -> {
            if (change.key() != null) {
                l1.remove(change.key());
            }
        });
        return new Stores(
                domain,
                changes,
                l1,
                new NullMarkers(domain, shared.time(), shared.coherence()::instances),
                new L2Cache(domain, shared.redis(), shared.keys()),
                new LocalBloomFilter(domain, changes, shared.index(), shared.scanner()),
                new RedisBloomFilter(domain, changes, shared.index(), shared.scanner(), shared.redis(), shared.keys()));
    }
}
