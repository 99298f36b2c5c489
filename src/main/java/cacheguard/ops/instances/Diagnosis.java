package cacheguard.ops.instances;

import cacheguard.ops.audit.AuditEntry;
import cacheguard.ops.diagnosis.Finding;
import cacheguard.ops.diagnosis.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The state of all instances over the last seconds.
 *
 * @param verdict that of the first finding, which is the worst
 * @param recentChanges what operators did in the last 15 minutes
 * @param instance the one that answered
 * @param complete false if the figures of some instance are missing
 */
public record Diagnosis(
        Verdict verdict,
        List<SharedFinding> findings,
        List<AuditEntry> recentChanges,
        int seconds,
        UUID instance,
        boolean complete,
        List<Instance> instances) {

    /**
     * One thing that is wrong on one instance or more.
     *
     * @param cache null if it concerns them all
     * @param absorbed whether the defences keep it from the database
     * @param evidence that of the first of the instances
     */
    record SharedFinding(
            Verdict verdict,
            @Nullable String cache,
            boolean absorbed,
            List<UUID> instances,
            List<String> evidence,
            List<String> actions) {

        static SharedFinding of(Finding finding, List<UUID> instances) {
            return new SharedFinding(
                    finding.verdict(),
                    finding.cache(),
                    finding.absorbed(),
                    instances,
                    finding.evidence(),
                    finding.actions());
        }
    }

    /**
     * One instance, as it sees itself.
     *
     * @param reporting false if its figures are missing, and its state therefore unknown
     */
    public record Instance(
            UUID id,
            @Nullable String host,
            @Nullable Instant startedAt,
            boolean reporting,
            @Nullable Verdict verdict,
            @Nullable Boolean databaseUp,
            @Nullable Boolean redisUp) {

        static Instance of(InstanceReport report) {
            return new Instance(
                    report.instance(),
                    report.host(),
                    report.startedAt(),
                    true,
                    report.findings().stream().map(Finding::verdict).findFirst().orElse(Verdict.HEALTHY),
                    report.databaseUp(),
                    report.redisUp());
        }

        static Instance missing(UUID id, @Nullable InstanceReport last) {
            return last == null
                    ? new Instance(id, null, null, false, null, null, null)
                    : new Instance(id, last.host(), last.startedAt(), false, null, null, null);
        }
    }
}
