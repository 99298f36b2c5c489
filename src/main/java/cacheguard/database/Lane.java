package cacheguard.database;

/** A kind of database work. Each has its own share of the connections, so that none can starve another. */
public enum Lane {
    /** Reads by key, cached or not. */
    LOAD,
    /** Lists and searches. */
    SEARCH,
    /** Changes. */
    WRITE,
    /** The changes that earn the money, such as a checkout. No other write can hold them up. */
    CRITICAL,
    /** Operators' calls and housekeeping. */
    ADMIN,
    /** Imports and exports, which use the {@code bulk} data source and have no timeout. */
    BULK
}
