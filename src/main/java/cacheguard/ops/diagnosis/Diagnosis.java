package cacheguard.ops.diagnosis;

import cacheguard.ops.audit.AuditEntry;
import java.util.List;
import java.util.UUID;

/**
 * The state of one instance over the last seconds.
 *
 * @param verdict that of the first finding, which is the worst
 * @param recentChanges what operators did in the last 15 minutes
 */
public record Diagnosis(
        Verdict verdict, List<Finding> findings, List<AuditEntry> recentChanges, int seconds, UUID instance) {}
