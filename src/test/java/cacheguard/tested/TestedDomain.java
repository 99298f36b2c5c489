package cacheguard.tested;

import cacheguard.consistency.history.CheckedDomain;

/** A domain that tests can change through the API, and behind its back. Any number must be a valid key. */
public interface TestedDomain extends CheckedDomain {

    /** As in the settings and the metrics. */
    String name();

    Table table();
}
