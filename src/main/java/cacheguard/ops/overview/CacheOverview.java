package cacheguard.ops.overview;

import cacheguard.cache.policy.Defence;
import cacheguard.cache.runtime.CacheState;
import cacheguard.ops.instances.Counts;
import cacheguard.ops.instances.HotKey;
import cacheguard.ops.instances.Survey;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/**
 * One cache, over all instances.
 *
 * @param overrides the fields of its policy that differ from the configuration
 * @param defencesOff those of them that turn a defence off
 */
record CacheOverview(
        String name,
        String strategy,
        PerSecond perSecond,
        List<HotKey> hotKeys,
        List<String> pins,
        List<PolicyOverride> overrides,
        List<String> defencesOff) {

    /**
     * Where reads ended in each of the last 120 seconds, the oldest first.
     *
     * @param refused reads that ended in a 429 or a 503
     * @param queries not reads, but what the loader sent to the database
     */
    record PerSecond(
            List<Long> filter,
            List<Long> l1,
            List<Long> l2,
            List<Long> database,
            List<Long> stale,
            List<Long> refused,
            List<Long> queries) {

        static PerSecond of(List<Counts> seconds) {
            return new PerSecond(
                    Lists.transform(seconds, Counts::filter),
                    Lists.transform(seconds, Counts::l1),
                    Lists.transform(seconds, Counts::l2),
                    Lists.transform(seconds, Counts::database),
                    Lists.transform(seconds, Counts::stale),
                    Lists.transform(seconds, Counts::refused),
                    Lists.transform(seconds, Counts::queries));
        }
    }

    /** One field of a policy, with values as the policy has them. */
    record PolicyOverride(
            String field,
            @Schema(implementation = Object.class) JsonNode value,
            @Schema(implementation = Object.class) JsonNode configured) {}

    private static final int HOT_KEYS = 10;

    static CacheOverview of(CacheState cache, Survey survey, ObjectMapper mapper) {
        JsonNode configured = mapper.valueToTree(cache.rules().configured());
        JsonNode inForce = mapper.valueToTree(cache.policy());
        CacheState.Contents contents = cache.contents();
        return new CacheOverview(
                cache.name(),
                cache.rules().protocol().label(),
                PerSecond.of(survey.seconds(cache.name())),
                survey.hotKeys(cache.name()).stream().limit(HOT_KEYS).toList(),
                contents == null ? List.of() : contents.pins(),
                inForce.propertyStream()
                        .map(field ->
                                new PolicyOverride(field.getKey(), field.getValue(), configured.path(field.getKey())))
                        .filter(field -> !field.value.equals(field.configured))
                        .toList(),
                cache.defencesTurnedOff().stream().map(Defence::field).toList());
    }
}
