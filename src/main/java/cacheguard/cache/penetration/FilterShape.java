package cacheguard.cache.penetration;

import cacheguard.cache.policy.CachePolicy;

/** The part of a policy that a filter is built from. A filter of another shape is due for a rebuild. */
record FilterShape(long expectedKeys, double falsePositiveRate, long maxBytes) {

    private static final double HEADROOM = 1.5;
    private static final double LN2_SQUARED = Math.log(2) * Math.log(2);
    private static final long MIN_CAPACITY = 100;

    /** RedisBloom builds a filter for half the rate that it is asked for. */
    private static final double TIGHTENING = 0.5;

    /** RedisBloom takes no higher rate. */
    private static final double WORST_RATE = 0.25;

    static FilterShape of(CachePolicy policy) {
        return new FilterShape(policy.expectedKeys(), policy.falsePositiveRate(), policy.filterSize());
    }

    /** Keys that are only expected get as much room as the memory allows. Keys that exist always get theirs. */
    long capacity(long keys) {
        double affordable = LN2_SQUARED * Byte.SIZE * maxBytes / -Math.log(TIGHTENING * WORST_RATE);
        double wanted = Math.max(HEADROOM * keys, Math.min(HEADROOM * expectedKeys, affordable));
        return Math.max(MIN_CAPACITY, (long) wanted);
    }

    /** The rate asked for, or the best that fits the memory. */
    double rate(long capacity) {
        double affordable = Math.exp(-LN2_SQUARED * Byte.SIZE * maxBytes / capacity) / TIGHTENING;
        return Math.min(WORST_RATE, Math.max(falsePositiveRate, affordable));
    }
}
