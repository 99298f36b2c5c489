package cacheguard.redis;

import cacheguard.UnavailableException;
import cacheguard.async.Time;
import com.google.common.base.Throwables;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Carries one trip of commands over the Vert.x client, whatever the topology. Its failures are fit to be logged. */
@Singleton
class Transport {

    /** Long enough for a new client to find its servers and log in, even on a busy machine. */
    private static final Duration TRIAL = Duration.ofSeconds(5);

    /** How many trips one connection may have under way. Their commands must fit {@code max-waiting-handlers}. */
    static final int SHARING_TRIPS = 4;

    /** Taking a connection is when the client follows a failover or a moved slot, so none is kept for long. */
    private static final Duration SHARING_TIME = Duration.ofMillis(50);

    private static final Pattern LOGIN = Pattern.compile("://\\S*@");

    record Trip(Future<List<Response>> replies, boolean joinedOthers) {}

    private final Vertx vertx;
    private final Redis configured;
    private final RedisTopology topology;
    private final Time time;
    private Redis client;
    private @Nullable Borrowed latest;
    private int attempts;
    private long renewedAt;

    Transport(Vertx vertx, Redis configured, RedisTopology topology, Time time) {
        this.vertx = vertx;
        this.configured = configured;
        this.topology = topology;
        this.time = time;
        this.client = configured;
        this.renewedAt = time.nanos();
    }

    boolean clustered() {
        return topology.clustered();
    }

    /** Takes a connection of its own. */
    synchronized Future<List<Response>> exchange(List<Request> requests) {
        return new Borrowed().carry(requests);
    }

    /** Joins the connection of the trips under way if it can, so that they open no others. */
    synchronized Trip pipeline(List<Request> requests) {
        if (latest != null && latest.hasRoom()) {
            return new Trip(latest.carry(requests), true);
        }
        latest = new Borrowed();
        return new Trip(latest.carry(requests), false);
    }

    /** Replaces a failing client, once it has had its trial, with one that starts at another host. Closing the old one
     * frees its sockets to a frozen server. */
    synchronized void renew() {
        if (time.nanos() - renewedAt >= TRIAL.toNanos()) {
            close();
            client = Redis.createClient(vertx, topology.options(++attempts));
            renewedAt = time.nanos();
            latest = null;
        }
    }

    /** Leaves the client that Quarkus made to Quarkus, and to whoever else uses it. */
    @SuppressWarnings("ReferenceEquality")
    synchronized void close() {
        if (client != configured) {
            client.close();
        }
    }

    private Future<List<Response>> send(RedisConnection connection, List<Request> requests) {
        if (clustered()) {
            // A batch cannot span nodes.
            return Future.join(requests.stream().map(connection::send).toList()).map(all -> all.<Response>list());
        }
        return connection.batch(requests);
    }

    /** The client quotes addresses with their passwords, so neither its message nor the cause is passed on as it is. */
    static UnavailableException withoutLogin(Throwable failure) {
        // The root of a failed handshake says what was wrong with it. A failed batch has a line for each command.
        List<String> lines =
                Throwables.getRootCause(failure).toString().lines().limit(2).toList();
        return new UnavailableException(LOGIN.matcher(String.join(" ", lines)).replaceAll("://"), null);
    }

    /** A connection that is out of the pool until its last trip has ended. */
    private final class Borrowed {

        private final Future<RedisConnection> connection = client.connect();
        private final long since = time.nanos();
        private int trips;
        private boolean failed;

        boolean hasRoom() {
            return !failed && trips > 0 && trips < SHARING_TRIPS && time.nanos() - since < SHARING_TIME.toNanos();
        }

        Future<List<Response>> carry(List<Request> requests) {
            trips++;
            return connection
                    .compose(open -> send(open, requests))
                    .andThen(outcome -> tripEnded(outcome.failed()))
                    .recover(failure -> Future.failedFuture(withoutLogin(failure)));
        }

        private void tripEnded(boolean badly) {
            synchronized (Transport.this) {
                failed |= badly;
                if (--trips == 0) {
                    connection.onSuccess(RedisConnection::close);
                }
            }
        }
    }
}
