package cacheguard.cache.policy;

import com.google.common.base.CaseFormat;

/** The defences that a policy can turn off. */
public enum Defence {
    L1,
    L2,
    LOGICAL_EXPIRY,
    JITTER,
    SERVE_STALE,
    SINGLE_FLIGHT,
    REBUILD_LOCK,
    FILTER,
    SHARED_FILTER,
    NULL_MARKERS,
    CLIENT_LIMIT,
    PRELOAD;

    public boolean onIn(CachePolicy policy) {
        return switch (this) {
            case L1 -> policy.l1();
            case L2 -> policy.l2();
            case LOGICAL_EXPIRY -> policy.logicalExpiry();
            case JITTER -> policy.jitter() > 0;
            case SERVE_STALE -> policy.serveStale();
            case SINGLE_FLIGHT -> policy.singleFlight();
            case REBUILD_LOCK -> policy.rebuildLock();
            case FILTER -> policy.filter();
            case SHARED_FILTER -> policy.sharedFilter();
            case NULL_MARKERS -> policy.nullMarkers();
            case CLIENT_LIMIT -> policy.clientLimit();
            case PRELOAD -> policy.preload() > 0;
        };
    }

    public boolean appliesTo(Protocol protocol) {
        return protocol == Protocol.STAMPED || this == L2 || this == JITTER;
    }

    /** The policy's field. */
    public String field() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_CAMEL, name());
    }
}
