package cacheguard.cache.policy;

import static java.util.Objects.requireNonNull;

import cacheguard.Service;
import cacheguard.cache.policy.CachesConfig.DomainConfig;
import cacheguard.cache.policy.PolicyRules.Violation;
import cacheguard.cache.strategy.Strategy;
import com.google.common.base.CaseFormat;
import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The rules of every domain, and the one that binds them together: their L1s share half of the heap. */
public final class Rulebook {

    private final Map<String, PolicyRules> rules = new TreeMap<>();
    private final long l1Budget;

    /** Throws {@link IllegalArgumentException}, naming the property, if the configuration is out of bounds. */
    public Rulebook(Map<String, Strategy> domains, CachesConfig config, long heapBytes) {
        this.l1Budget = heapBytes / 2;
        domains.forEach((domain, strategy) -> {
            DomainConfig settings = requireNonNull(config.domains().get(domain));
            Protocol preset = strategy == Strategy.CACHE_ASIDE ? Protocol.SHORT_LIVED : Protocol.STAMPED;
            PolicyRules own =
                    new PolicyRules(settings.strategy().orElse(preset), CachePolicy.of(settings, strategy), heapBytes);
            own.check(own.configured()).ifPresent(violation -> refuse(domain, violation));
            rules.put(domain, own);
        });
        checkTogether(Maps.transformValues(rules, PolicyRules::configured))
                .ifPresent(violation -> refuse("*", violation));
    }

    public PolicyRules of(String domain) {
        return requireNonNull(rules.get(domain), domain);
    }

    /** Takes every domain's policy. An L1 that is turned off counts too, since it keeps what it holds. */
    public Optional<Violation> checkTogether(Map<String, CachePolicy> policies) {
        Map<String, Long> sizes = new TreeMap<>(Maps.transformValues(policies, CachePolicy::l1Size));
        sizes.keySet().removeIf(domain -> of(domain).protocol() == Protocol.SHORT_LIVED);
        long sum = sizes.values().stream().mapToLong(Long::longValue).sum();
        if (sum <= l1Budget) {
            return Optional.empty();
        }
        return Optional.of(new Violation(
                "l1Size",
                "must add up to at most " + l1Budget + " bytes over all domains, which is half of the heap, not to "
                        + sum + ": " + sizes));
    }

    private static void refuse(String domain, Violation violation) {
        String property = CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_HYPHEN, violation.field());
        throw new IllegalArgumentException(
                Service.NAME + ".caches." + domain + "." + property + " " + violation.cause());
    }
}
