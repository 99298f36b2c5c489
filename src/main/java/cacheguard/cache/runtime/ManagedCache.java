package cacheguard.cache.runtime;

import cacheguard.cache.GuardedCache;
import cacheguard.cache.coherence.DirectLoader;
import cacheguard.cache.policy.Defence;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.policy.PolicyRules;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One domain's cache, as operators see it.
 *
 * @param upkeep empty for a short-lived domain
 */
public record ManagedCache(
        Domain domain, PolicyRules rules, GuardedCache cache, DirectLoader loader, Optional<Upkeep> upkeep) {

    public String name() {
        return domain.name();
    }

    /** The defences that the configuration turns on, and that an operator has turned off since. */
    public List<Defence> defencesTurnedOff() {
        return Stream.of(Defence.values())
                .filter(defence -> defence.appliesTo(rules.strategy()))
                .filter(defence -> defence.onIn(rules.configured()) && !defence.onIn(domain.policy()))
                .toList();
    }
}
