package cacheguard.ops.diagnosis;

import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.cache.runtime.CacheState;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Diagnoses this instance. It reads only this process's memory, so it works with both servers down. */
@Singleton
public class LocalDiagnosis {

    private final CacheAdmin caches;
    private final ServerWatch servers;
    private final Rules rules;
    private final List<DiagnosisRule> servicesRules;

    LocalDiagnosis(CacheAdmin caches, ServerWatch servers, Rules rules, @All List<DiagnosisRule> servicesRules) {
        this.caches = caches;
        this.servers = servers;
        this.rules = rules;
        this.servicesRules = servicesRules;
    }

    /** What has been wrong in the last seconds, the worst first. */
    public List<Finding> findings() {
        List<Finding> findings = new ArrayList<>(
                rules.findings(caches.states().stream().map(this::symptoms).toList(), servers.recent()));
        servicesRules.forEach(rule -> findings.addAll(rule.findings()));
        findings.sort(Finding.WORST_FIRST);
        return findings;
    }

    private CacheSymptoms symptoms(CacheState cache) {
        return new CacheSymptoms(
                cache.name(), cache.rules().protocol(), cache.defencesTurnedOff(), caches.activity(cache.name()));
    }
}
