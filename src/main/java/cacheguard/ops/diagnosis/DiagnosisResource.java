package cacheguard.ops.diagnosis;

import cacheguard.cache.metrics.Window;
import cacheguard.cache.runtime.CacheRegistry;
import cacheguard.cache.runtime.ManagedCache;
import cacheguard.cache.strategy.Infrastructure;
import cacheguard.ops.Operators;
import cacheguard.ops.settings.SettingsFollower;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.tags.Tag;

/** Says which failure this is. It reads only this process's memory, so it answers with both servers down. */
@Path("/admin/diagnosis")
@RolesAllowed(Operators.ROLE)
@Tag(name = "Operations")
public class DiagnosisResource {

    private static final Duration RECENT = Duration.ofMinutes(15);

    private final CacheRegistry caches;
    private final ServerWatch servers;
    private final SettingsFollower settings;
    private final Infrastructure shared;
    private final Rules rules;

    DiagnosisResource(
            CacheRegistry caches,
            ServerWatch servers,
            SettingsFollower settings,
            Infrastructure shared,
            DiagnosisConfig config) {
        this.caches = caches;
        this.servers = servers;
        this.settings = settings;
        this.shared = shared;
        this.rules = new Rules(Thresholds.of(config));
    }

    @GET
    @Operation(summary = "Diagnose the last 10 seconds of this instance")
    public Diagnosis diagnose() {
        List<Finding> findings =
                rules.findings(caches.all().stream().map(this::symptoms).toList(), servers.recent());
        Instant since = Instant.ofEpochMilli(shared.time().millis()).minus(RECENT);
        return new Diagnosis(
                findings.isEmpty() ? Verdict.HEALTHY : findings.get(0).verdict(),
                findings,
                settings.recentChanges().stream()
                        .filter(entry -> entry.at().isAfter(since))
                        .toList(),
                Window.SECONDS,
                shared.coherence().instance());
    }

    private CacheSymptoms symptoms(ManagedCache cache) {
        return new CacheSymptoms(
                cache.name(),
                cache.rules().strategy(),
                cache.defencesTurnedOff(),
                cache.domain().traffic().slice(shared.time().nanos()));
    }
}
