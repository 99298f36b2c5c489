package cacheguard.ops.audit;

import com.google.common.base.CaseFormat;

/** What an operator can do. */
public enum Action {
    POLICY,
    FLUSH,
    EVICT,
    PRELOAD,
    REBUILD_FILTER,
    RECONCILE,
    PIN,
    UNPIN,
    REMOVE_BIG_KEYS,
    BLOCK,
    UNBLOCK;

    String label() {
        return CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.LOWER_HYPHEN, name());
    }
}
