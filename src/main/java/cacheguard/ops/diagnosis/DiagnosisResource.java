package cacheguard.ops.diagnosis;

import cacheguard.async.Time;
import cacheguard.cache.metrics.Window;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.cache.runtime.CacheState;
import cacheguard.ops.Operators;
import cacheguard.ops.audit.AuditEntry;
import cacheguard.ops.settings.SettingsFollower;
import io.quarkus.arc.All;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Says which failure this is. It reads only this process's memory, so it answers with both servers down. */
@Path("/admin/diagnosis")
@RolesAllowed(Operators.ROLE)
@Tag(name = "Operations")
public class DiagnosisResource {

    /**
     * The state of one instance over the last seconds.
     *
     * @param verdict that of the first finding, which is the worst
     * @param recentChanges what operators did in the last 15 minutes
     */
    public record Diagnosis(
            Verdict verdict, List<Finding> findings, List<AuditEntry> recentChanges, int seconds, UUID instance) {}

    private static final Duration RECENT = Duration.ofMinutes(15);

    private final CacheAdmin caches;
    private final ServerWatch servers;
    private final SettingsFollower settings;
    private final Time time;
    private final Rules rules;
    private final List<DiagnosisRule> servicesRules;

    DiagnosisResource(
            CacheAdmin caches,
            ServerWatch servers,
            SettingsFollower settings,
            Time time,
            DiagnosisConfig config,
            @All List<DiagnosisRule> servicesRules) {
        this.caches = caches;
        this.servers = servers;
        this.settings = settings;
        this.time = time;
        this.rules = new Rules(Thresholds.of(config));
        this.servicesRules = servicesRules;
    }

    @GET
    @Operation(summary = "Diagnose the last 10 seconds of this instance")
    public Diagnosis get() {
        List<Finding> findings = new ArrayList<>(
                rules.findings(caches.states().stream().map(this::symptoms).toList(), servers.recent()));
        servicesRules.forEach(rule -> findings.addAll(rule.findings()));
        findings.sort(Finding.WORST_FIRST);
        Instant since = Instant.ofEpochMilli(time.millis()).minus(RECENT);
        return new Diagnosis(
                findings.isEmpty() ? Verdict.HEALTHY : findings.get(0).verdict(),
                findings,
                settings.recentChanges().stream()
                        .filter(entry -> entry.at().isAfter(since))
                        .toList(),
                Window.SECONDS,
                caches.sync().instance());
    }

    private CacheSymptoms symptoms(CacheState cache) {
        return new CacheSymptoms(
                cache.name(), cache.rules().protocol(), cache.defencesTurnedOff(), caches.activity(cache.name()));
    }
}
