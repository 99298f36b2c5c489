package cacheguard.ops.clients;

import cacheguard.cache.metrics.Tally;
import cacheguard.cache.metrics.Window;
import cacheguard.ops.instances.Survey;
import com.google.common.collect.Sets;
import io.quarkus.runtime.annotations.RegisterForReflection;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A client that reads absent keys or is blocked. The rates are estimates over all instances and the last 10 seconds.
 *
 * @param client an address, a blocked range, or a token's subject
 * @param notFoundPerSecond reads answered with 404, counted by address, also if a filter stopped them
 * @param emptyLoadsPerSecond reads that reached the database and found nothing
 */
public record ClientReport(
        String client,
        double notFoundPerSecond,
        double emptyLoadsPerSecond,
        @Nullable Instant blockedUntil) {

    /** Where a client stands in the list. */
    @RegisterForReflection
    record Place(double rate, @NotNull String client) {

        static final Comparator<Place> WORST_FIRST =
                Comparator.comparingDouble(Place::rate).reversed().thenComparing(Place::client);
    }

    /** Those that were seen to read absent keys and those that are blocked, the worst first. */
    public static List<ClientReport> all(Survey survey, Map<String, Instant> blocks) {
        Tally notFound = survey.notFound();
        Tally emptyLoads = survey.emptyLoads();
        return Sets.union(notFound.plus(emptyLoads).counts().keySet(), blocks.keySet()).stream()
                .map(client -> new ClientReport(
                        client,
                        Window.perSecond(notFound.of(client)),
                        Window.perSecond(emptyLoads.of(client)),
                        blocks.get(client)))
                .sorted(Comparator.comparing(ClientReport::place, Place.WORST_FIRST))
                .toList();
    }

    Place place() {
        return new Place(notFoundPerSecond + emptyLoadsPerSecond, client);
    }
}
