package cacheguard.redis;

import cacheguard.UnavailableException;
import com.google.common.collect.Comparators;
import com.google.common.net.HostAndPort;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Operators' access to Redis. Their commands may be slow or denied, so they stay off the requests' pipeline and its
 * breaker. Every method blocks, and throws {@link UnavailableException} if Redis fails or refuses.
 */
@Singleton
public class RedisConsole {

    /** A server that needs a longer timeout for reads gets that here too. */
    private static final Duration LEAST_TIMEOUT = Duration.ofSeconds(2);

    private static final Pattern HOST_AND_PORT = Pattern.compile("(?<=://|@)[^@/?]+(?=[/?]|$)");

    /** Somewhere to send commands. */
    public record Node(Function<List<Request>, Future<List<Response>>> exchange, Duration timeout) {

        public Response send(Request request) {
            return send(List.of(request)).get(0);
        }

        /** In one pipeline. A nil reply is null. */
        public List<Response> send(List<Request> requests) {
            try {
                return exchange.apply(requests)
                        .toCompletionStage()
                        .toCompletableFuture()
                        .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS)
                        .join();
            } catch (CompletionException failure) {
                // The cause stays out, since the client quotes addresses with their passwords.
                throw new UnavailableException("Redis refused a command, or did not answer in time.", null);
            }
        }
    }

    private final Vertx vertx;
    private final Transport transport;
    private final RedisLink link;
    private final RedisTopology topology;
    private final Duration timeout;
    private volatile int lastAnswering;

    RedisConsole(Vertx vertx, Transport transport, RedisLink link, RedisTopology topology, RedisConfig config) {
        this.vertx = vertx;
        this.transport = transport;
        this.link = link;
        this.topology = topology;
        this.timeout = Comparators.max(LEAST_TIMEOUT, config.timeout());
    }

    /** For commands that all name the same key. */
    public List<Response> send(List<Request> requests) {
        requireAvailable();
        return new Node(transport::exchange, timeout).send(requests);
    }

    /** Visits the server, or each primary of a cluster, whose own client refuses INFO and SCAN. */
    public <T> List<T> onEachPrimary(Function<Node, T> visit) {
        requireAvailable();
        if (!topology.clustered()) {
            T result = throughAnyHost(seed -> visit(seed, visit));
            return List.of(result);
        }
        return throughAnyHost(this::primaries).stream()
                .map(primary -> visit(primary, visit))
                .toList();
    }

    /** Starts at the host that answered last, and passes over those that do not: one silent sentinel is no outage. */
    private <T> T throughAnyHost(Function<RedisOptions, T> call) {
        int first = lastAnswering;
        for (int tried = 0; ; tried++) {
            int host = (first + tried) % topology.hosts();
            try {
                T result = call.apply(topology.subscriberOptions(host));
                lastAnswering = host;
                return result;
            } catch (UnavailableException silent) {
                if (tried + 1 == topology.hosts()) {
                    throw silent;
                }
            }
        }
    }

    private List<RedisOptions> primaries(RedisOptions seed) {
        return visit(seed, node -> node.send(Request.cmd(Command.CLUSTER).arg("SLOTS"))).stream()
                .map(range -> HostAndPort.fromParts(
                        range.get(2).get(0).toString(), range.get(2).get(1).toInteger()))
                .distinct()
                .map(primary -> HOST_AND_PORT.matcher(seed.getEndpoint()).replaceFirst(primary.toString()))
                // A copy shares its list of hosts, which setConnectionString would change for all.
                .map(address -> new RedisOptions(seed).setEndpoints(List.of(address)))
                .toList();
    }

    private <T> T visit(RedisOptions options, Function<Node, T> visit) {
        Redis client = Redis.createClient(vertx, options);
        try {
            return visit.apply(new Node(client::batch, timeout));
        } finally {
            client.close();
        }
    }

    private void requireAvailable() {
        if (!link.available()) {
            throw new UnavailableException("Redis is not answering.", null);
        }
    }
}
