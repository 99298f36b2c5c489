package cacheguard.cache.strategy;

import cacheguard.cache.policy.CachePolicy;

/** The four kinds of data. Each is a {@link CachePolicy#of preset} of the settings, which any setting overrides. */
public enum Strategy {
    /** For hot keys: preloaded, refreshed behind the answer, and served stale while the database is away. */
    LOGICAL_EXPIRY,
    /** For many keys that anybody can guess: a Bloom filter and null markers, and never a stale answer. */
    BLOOM_FILTER,
    /** For what changes all the time: one second in Redis, outside the change log. Writers evict. */
    CACHE_ASIDE,
    /** For little that seldom changes: all of it in each process, kept true by broadcast, and served stale too. */
    BROADCAST
}
