package cacheguard.ops.settings;

import static java.util.Objects.requireNonNull;

import cacheguard.cache.policy.CachePolicy;
import cacheguard.cache.policy.PolicyRules;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.http.json.MergePatch;
import cacheguard.http.problem.ProblemException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import jakarta.inject.Singleton;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.jboss.logging.Logger;

/** Works out the domains' policies from their configuration and the fields that operators have set. */
@Singleton
public record Overrides(ObjectMapper mapper, MergePatch mergePatch, CacheAdmin caches) {

    private static final Logger LOG = Logger.getLogger(Overrides.class);
    private static final String L1_SIZE = "l1Size";
    private static final String NONE = "{}";

    /**
     * Returns the domain's overrides after a patch, or throws a 400. Only a patch that enlarges an L1 is held to the
     * sum of them all, so that sizes stored on a larger heap bar no other change.
     */
    public String patched(Map<String, String> stored, String domain, JsonNode patch) {
        // A null takes the override away, which brings back the configured value.
        String patched = MergePatch.merge(parse(stored.getOrDefault(domain, NONE)), patch)
                .toString();
        CachePolicy wanted = policy(domain, patched);
        if (patch.has(L1_SIZE)) {
            Map<String, CachePolicy> policies = eachWithinBounds(stored);
            if (wanted.l1Size()
                    > requireNonNull(fittedTogether(policies).get(domain)).l1Size()) {
                policies.put(domain, wanted);
                caches.rules().checkTogether(policies).ifPresent(Overrides::refuse);
            }
        }
        return patched;
    }

    /** Every domain's policy. What was valid when stored may not be here, as on a smaller heap, and is passed over. */
    Map<String, CachePolicy> inForce(Map<String, String> stored) {
        return fittedTogether(eachWithinBounds(stored));
    }

    private Map<String, CachePolicy> fittedTogether(Map<String, CachePolicy> each) {
        Map<String, CachePolicy> policies = new HashMap<>(each);
        caches.rules().checkTogether(policies).ifPresent(violation -> {
            LOG.warnf("Stored L1 sizes above the configured ones are ignored: they %s", violation.cause());
            policies.replaceAll(this::withinConfiguredL1);
        });
        return policies;
    }

    private Map<String, CachePolicy> eachWithinBounds(Map<String, String> stored) {
        Map<String, CachePolicy> policies = new HashMap<>();
        for (String domain : caches.domains()) {
            try {
                policies.put(domain, policy(domain, stored.getOrDefault(domain, NONE)));
            } catch (ProblemException invalid) {
                LOG.warnf("The stored policy of %s is ignored: %s", domain, invalid.getMessage());
                policies.put(domain, caches.rules().of(domain).configured());
            }
        }
        return policies;
    }

    private CachePolicy withinConfiguredL1(String domain, CachePolicy policy) {
        long size =
                Math.min(policy.l1Size(), caches.rules().of(domain).configured().l1Size());
        return mergePatch.apply(policy, mapper.createObjectNode().put(L1_SIZE, size), CachePolicy.class);
    }

    private CachePolicy policy(String domain, String overrides) {
        PolicyRules own = caches.rules().of(domain);
        CachePolicy policy = mergePatch.apply(own.configured(), parse(overrides), CachePolicy.class);
        own.check(policy).ifPresent(Overrides::refuse);
        return policy;
    }

    private ObjectNode parse(String overrides) {
        try {
            return mapper.readValue(overrides, ObjectNode.class);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void refuse(PolicyRules.Violation violation) {
        throw ProblemException.invalid(violation.field(), violation.cause());
    }
}
