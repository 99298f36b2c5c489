package cacheguard.cache.policy;

import java.util.Locale;

/** How a domain's copies are kept true. */
public enum Protocol {
    /** Its tables are under the change log, and a copy is used only while its stamp covers the key's last change. */
    STAMPED,
    /** It is written too often for the log. A copy lives in Redis for a moment, and writers evict it. */
    SHORT_LIVED;

    /** As operators see it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
