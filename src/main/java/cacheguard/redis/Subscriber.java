package cacheguard.redis;

import cacheguard.async.EventLoop;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisConnection;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import io.vertx.redis.client.ResponseType;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a subscription to the service's channel alive. Messages may be lost, so nothing may depend on them.
 *
 * <p>No subscription comes back by itself, and one to a frozen server stays open and silent. So each beat subscribes
 * again, which the server confirms, and silence gets a new client: closing a client is what frees its sockets.
 */
@Singleton
public class Subscriber {

    private static final Duration BEAT = Duration.ofMillis(500);
    private static final int SILENT_BEATS_ALLOWED = 2;

    private final Vertx vertx;
    private final EventLoop loop;
    private final RedisTopology topology;
    private final RedisKeys keys;

    // Touched on the event loop only.
    private @Nullable Redis client;
    private @Nullable RedisConnection connection;
    private String channel = "";
    private int attempts;
    private int silentBeats;

    private volatile boolean subscribed;

    Subscriber(Vertx vertx, EventLoop loop, RedisTopology topology, RedisKeys keys) {
        this.vertx = vertx;
        this.loop = loop;
        this.topology = topology;
        this.keys = keys;
    }

    /** Starts to pass the channel's messages to the one listener, on an event loop. */
    public void listen(Consumer<String> listener) {
        loop.execute(() -> connect(listener));
        loop.every(BEAT, () -> {
            if (++silentBeats > SILENT_BEATS_ALLOWED || !channel.equals(keys.channel())) {
                connect(listener);
            } else {
                subscribe();
            }
        });
    }

    public boolean subscribed() {
        return subscribed;
    }

    private void connect(Consumer<String> listener) {
        if (client != null) {
            client.close();
        }
        subscribed = false;
        connection = null;
        channel = keys.channel();
        silentBeats = 0;
        int attempt = attempts++;
        client = Redis.createClient(vertx, topology.subscriberOptions(attempt));
        client.connect().onSuccess(opened -> {
            connection = opened.handler(message -> heard(message, listener))
                    .exceptionHandler(failure -> lost(attempt))
                    .endHandler(end -> lost(attempt));
            subscribe();
        });
    }

    /** Has the next beat connect again, unless this is only the echo of a client that was replaced. */
    private void lost(int attempt) {
        if (attempt == attempts - 1) {
            subscribed = false;
            silentBeats = SILENT_BEATS_ALLOWED;
        }
    }

    private void subscribe() {
        if (connection != null) {
            connection.send(Request.cmd(Command.SUBSCRIBE).arg(channel));
        }
    }

    private void heard(Response message, Consumer<String> listener) {
        // Anything else is a refusal, as from an ACL without the channel or a server that is loading.
        if (message.type() == ResponseType.PUSH || message.type() == ResponseType.MULTI) {
            silentBeats = 0;
            subscribed = true;
            if (message.get(0).toString().equals("message")) {
                listener.accept(message.get(2).toString());
            }
        }
    }
}
