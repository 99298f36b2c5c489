package cacheguard.ops.clients;

import cacheguard.async.Time;
import cacheguard.cache.KeyFormat;
import cacheguard.cache.metrics.Tally;
import cacheguard.cache.metrics.Window;
import cacheguard.cache.penetration.ClientName;
import cacheguard.cache.runtime.CacheAdmin;
import cacheguard.http.problem.ProblemException;
import cacheguard.http.server.RequestMetrics;
import cacheguard.ops.audit.Action;
import cacheguard.ops.audit.Auditor;
import cacheguard.ops.settings.SettingsStore;
import io.quarkus.runtime.annotations.RegisterForReflection;
import io.quarkus.scheduler.Scheduled;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the clients that read most absent keys, and blocks them. Every method blocks. */
@Singleton
record ClientControl(CacheAdmin caches, RequestMetrics requests, Auditor auditor, SettingsStore store, Time time) {

    /**
     * A client that reads absent keys or is blocked. The rates are estimates for this instance over the last 10 seconds.
     *
     * @param client an address, a blocked range, or a token's subject
     * @param notFoundPerSecond reads answered with 404, counted by address
     * @param emptyLoadsPerSecond reads that reached the database and found nothing
     */
    record ClientReport(
            String client,
            double notFoundPerSecond,
            double emptyLoadsPerSecond,
            @Nullable Instant blockedUntil) {}

    /** How long a block lasts: at most a week, so that a forgotten one ends. */
    @RegisterForReflection
    record BlockRequest(@NotNull @Min(1) @Max(604_800) Integer seconds) {

        static final BlockRequest DEFAULT = new BlockRequest(600);
    }

    private static final int MAX_BLOCKS = 1000;
    private static final KeyFormat<String> CLIENTS = KeyFormat.text(255);

    /** Those that were seen to read absent keys and those that are blocked, in no order. */
    List<ClientReport> list() {
        Tally notFound = requests.notFound().slice(time.nanos());
        Tally emptyLoads = caches.emptyLoadsByClient();
        Map<String, Instant> blocks = caches.blocks();
        return Stream.concat(notFound.plus(emptyLoads).counts().keySet().stream(), blocks.keySet().stream())
                .distinct()
                .map(client -> new ClientReport(
                        client,
                        Window.perSecond(notFound.of(client)),
                        Window.perSecond(emptyLoads.of(client)),
                        blocks.get(client)))
                .toList();
    }

    void block(String client, BlockRequest request) {
        String name = name(client);
        Instant until = Instant.ofEpochMilli(time.millis()).plusSeconds(request.seconds());
        auditor.commit(Action.BLOCK, name, request, () -> {
            remove(name);
            store.block(name, until);
            if (store.blocks().size() > MAX_BLOCKS) {
                throw ProblemException.conflict("At most " + MAX_BLOCKS + " clients can be blocked at once.");
            }
        });
    }

    void unblock(String client) {
        String name = name(client);
        auditor.commit(Action.UNBLOCK, name, Map.of(), () -> remove(name));
    }

    /** In whichever spelling it is stored. */
    private void remove(String name) {
        store.blocks().keySet().stream()
                .filter(stored -> ClientName.ofStored(stored).text().equals(name))
                .forEach(store::unblock);
    }

    private static String name(String client) {
        ClientName name = ClientName.parse(CLIENTS.require("client", client));
        if (name == null) {
            throw ProblemException.invalid(
                    "client",
                    "must be an address or a CIDR range that a client can have; put subject: before a token's subject"
                            + " that looks like one");
        }
        return name.text();
    }

    @Scheduled(every = "1s")
    void slice() {
        requests.notFound().slice(time.nanos());
        caches.emptyLoadsByClient();
    }
}
