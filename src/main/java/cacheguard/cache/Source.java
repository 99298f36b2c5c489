package cacheguard.cache;

/** Where an answer came from. A batch reports the last of its items' sources in this order. */
public enum Source {
    /** A Bloom filter ruled the key out. */
    FILTER,
    /** This process's memory. */
    L1,
    /** Redis. */
    L2,
    /** A load from the database. */
    DATABASE,
    /** A copy, at a time when this instance cannot reach the database to learn of changes. */
    STALE
}
