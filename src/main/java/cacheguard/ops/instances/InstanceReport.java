package cacheguard.ops.instances;

import cacheguard.cache.metrics.Tally;
import cacheguard.ops.diagnosis.Finding;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What one instance tells the others about itself.
 *
 * @param notFound the reads of the last 10 seconds that got a 404, by address
 * @param emptyLoads those that reached the database and found nothing, by client
 */
@RegisterForReflection
record InstanceReport(
        UUID instance,
        String host,
        Instant startedAt,
        boolean databaseUp,
        boolean redisUp,
        List<Finding> findings,
        Map<String, Long> notFound,
        Map<String, Long> emptyLoads,
        Map<String, Figures> caches) {

    /** Of one cache. */
    @RegisterForReflection
    record Figures(List<HotKey> hotKeys, Map<Long, Counts> seconds) {

        static final Figures NONE = new Figures(List.of(), Map.of());
    }

    /** Keys and clients are users' text, so each list of them is bounded by its length too. */
    static final int CHARACTERS_IN_A_LIST = 4096;

    /** Another release may lack the cache. */
    Figures cache(String name) {
        return caches.getOrDefault(name, Figures.NONE);
    }

    /** The most frequent, as far as they fit a list. */
    static List<String> top(Tally tally, int limit) {
        List<String> fitting = new ArrayList<>();
        int room = CHARACTERS_IN_A_LIST;
        for (String name : tally.top(limit)) {
            if (name.length() <= room) {
                fitting.add(name);
                room -= name.length();
            }
        }
        return fitting;
    }
}
