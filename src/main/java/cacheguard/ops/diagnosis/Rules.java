package cacheguard.ops.diagnosis;

import cacheguard.Service;
import cacheguard.ops.diagnosis.ServerWatch.Servers;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;

/** Turns what the caches and the servers did into findings. The third question is here: is Redis healthy? */
@Singleton
record Rules(DiagnosisConfig config) {

    /** The worst first. */
    List<Finding> findings(List<CacheSymptoms> caches, Servers servers) {
        List<Finding> findings = new ArrayList<>();
        for (CacheSymptoms cache : caches) {
            CacheRules rules = new CacheRules(cache, config);
            rules.penetration().ifPresent(findings::add);
            rules.mismatch().ifPresent(findings::add);
            // Without the database every load fails, which says nothing about the cache.
            if (!servers.databaseLost()) {
                rules.breakdown().ifPresent(findings::add);
                rules.avalanche().ifPresent(findings::add);
            }
        }
        if (servers.redisLost()) {
            findings.add(redisLost(servers, findings));
        }
        if (servers.databaseLost()) {
            findings.add(databaseLost(servers));
        } else if (struggles(servers) && findings.stream().allMatch(Finding::absorbed)) {
            findings.add(databaseStruggles(servers));
        }
        findings.sort(Finding.WORST_FIRST);
        return findings;
    }

    private boolean struggles(Servers servers) {
        return servers.refusals() >= config.minRate()
                || servers.slowestLane().compareTo(config.slowDatabase()) >= 0
                || servers.syncDelay().compareTo(config.slowDatabase()) >= 0;
    }

    private static Finding redisLost(Servers servers, List<Finding> others) {
        boolean wave = others.stream().anyMatch(other -> other.verdict() == Verdict.AVALANCHE && !other.absorbed());
        return new Finding(
                Verdict.AVALANCHE,
                null,
                !wave && (servers.databaseLost() || servers.refusals() == 0),
                List.of(
                        "The breaker on Redis was open, and " + servers.redisFailures() + " trips to it failed.",
                        refusals(servers)),
                List.of(
                        "Bring Redis back, or fail over to a replica. Instances return to it by themselves.",
                        "Until then, do not restart instances or flush: their memory is what shields the database."));
    }

    private static Finding databaseLost(Servers servers) {
        return new Finding(
                Verdict.NOT_CACHE,
                null,
                false,
                List.of("The instance could not reach the database to learn of changes.", refusals(servers)),
                List.of(
                        "Bring PostgreSQL back, or fail over to a replica.",
                        "Until then, do not restart instances: they serve stale copies, and cannot start without it."));
    }

    private static Finding databaseStruggles(Servers servers) {
        return new Finding(
                Verdict.NOT_CACHE,
                null,
                false,
                List.of(
                        "Calls in the slowest busy lane took "
                                + servers.slowestLane().toMillis() + " ms on average, and syncs ran "
                                + servers.syncDelay().toMillis() + " ms late.",
                        refusals(servers),
                        "No cache is letting a flood through."),
                List.of(
                        "Look for slow queries and locks in pg_stat_activity, and at the server's CPU, disk and network.",
                        "See which lane is slow or refused in %1$s_origin_calls_seconds and %1$s_origin_refusals_total."
                                .formatted(Service.NAME)));
    }

    private static String refusals(Servers servers) {
        return "The database guard refused " + servers.refusals() + " calls.";
    }
}
