package cacheguard.cache.runtime;

import cacheguard.cache.policy.Defence;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.policy.Strategy;
import cacheguard.cache.strategy.Stores;
import java.util.Locale;

/** Publishes the policy in force, so that dashboards can show a figure beside its limit. */
final class PolicyGauges {

    private PolicyGauges() {}

    static void register(Domain domain, Strategy strategy) {
        domain.metrics().gauge("strategy", () -> 1, "strategy", strategy.name().toLowerCase(Locale.ROOT));
        for (Defence defence : Defence.values()) {
            if (defence.appliesTo(strategy)) {
                domain.metrics()
                        .gauge("defence", () -> defence.onIn(domain.policy()) ? 1 : 0, "defence", defence.field());
            }
        }
    }

    static void register(Stores stores) {
        Domain domain = stores.domain();
        domain.metrics().gauge("l1.limit.bytes", () -> domain.policy().l1Size());
        domain.metrics().gauge("null.markers.limit", () -> domain.policy().nullLimit());
        domain.metrics().gauge("null.ttl.seconds", () -> stores.markers().ttl().toMillis() / 1e3);
    }
}
