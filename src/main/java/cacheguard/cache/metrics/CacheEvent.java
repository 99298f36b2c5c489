package cacheguard.cache.metrics;

/** What a cache counts, beside its answers. Each is the counter {@code <service>_cache_<name>_total}. */
public enum CacheEvent {
    /** Queries sent by the loader. */
    LOADS,
    /** Keys asked of the loader. */
    LOADED_KEYS,
    /** Keys that the loader did not find. */
    EMPTY_LOADS,
    /** Absent keys that a ready filter let through to the database. */
    FALSE_POSITIVES,
    /** Reads that waited for another's load. */
    LOCK_WAITS,
    /** Waits that ended without a copy. */
    LOCK_TIMEOUTS,
    /** Background refreshes begun. */
    REFRESHES,
    /** Background refreshes that failed. */
    REFRESH_FAILURES,
    /** Values in Redis that could not be read. */
    UNREADABLE_COPIES,
    /** Copies too large for Redis. */
    OVERSIZED_COPIES,
    /** Reads refused because their client is over its limit. */
    LIMITED_READS,
    /** Reads that could not be answered. */
    FAILED_READS,
    /** Keys whose copies were compared with the database. */
    RECONCILED_KEYS,
    /** Keys whose copies differed from it. */
    MISMATCHES
}
