package cacheguard.ops.diagnosis;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.quarkus.runtime.annotations.RegisterForReflection;

/** What is wrong, from the mildest to the worst. */
@RegisterForReflection
public enum Verdict {
    @JsonProperty("healthy")
    HEALTHY,
    /** An index that the service keeps is broken, behind or overloaded. A {@link DiagnosisRule} finds this. */
    @JsonProperty("index")
    INDEX,
    /** The database is down or slow, and the cache is not the cause. */
    @JsonProperty("not-cache")
    NOT_CACHE,
    /** Reads of keys that do not exist. */
    @JsonProperty("penetration")
    PENETRATION,
    /** One key, or a few, that many readers wait for. */
    @JsonProperty("breakdown")
    BREAKDOWN,
    /** Many keys missing at once, or Redis lost. */
    @JsonProperty("avalanche")
    AVALANCHE,
    /** Reconciliation found a copy that differs from the database. */
    @JsonProperty("mismatch")
    MISMATCH
}
