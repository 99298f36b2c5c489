package cacheguard.cache.policy;

/** How a domain's copies are kept true. */
public enum Protocol {
    /** Its tables are under the change log, and a copy is used only while its stamp covers the key's last change. */
    STAMPED,
    /** It is written too often for the log. A copy lives in Redis for a moment, and writers evict it. */
    SHORT_LIVED
}
