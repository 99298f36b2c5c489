package cacheguard.cache.penetration;

import cacheguard.async.Futures;
import cacheguard.async.Time;
import cacheguard.cache.Client;
import cacheguard.cache.ClientLimitException;
import cacheguard.redis.RedisKeys;
import cacheguard.redis.RedisLink;
import cacheguard.redis.Script;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.vertx.redis.client.Request;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Bars a client from the database once too many of its reads have found nothing there.
 *
 * <p>A read is judged from memory and counted afterwards, so none waits for Redis. Redis adds up the instances'
 * counts; without it, each instance goes by its own.
 */
@Singleton
public class ClientLimit {

    private static final int MAX_CLIENTS = 20_000;

    private record Window(long emptyReads, long endsAt) {

        boolean openAt(long nanos) {
            return endsAt - nanos > 0;
        }
    }

    private final ClientLimitConfig config;
    private final RedisLink redis;
    private final RedisKeys keys;
    private final Time time;
    private final Blocks blocks;
    private final Suspects suspects = new Suspects();
    private final Cache<String, Window> windows = Caffeine.newBuilder()
            .maximumSize(MAX_CLIENTS)
            .executor(Runnable::run)
            .build();

    ClientLimit(ClientLimitConfig config, RedisLink redis, RedisKeys keys, Time time) {
        this.config = config;
        this.redis = redis;
        this.keys = keys;
        this.time = time;
        this.blocks = new Blocks(time);
    }

    public Blocks blocks() {
        return blocks;
    }

    /** The clients whose reads reach the database and find nothing. */
    public Suspects suspects() {
        return suspects;
    }

    public void suspect(Client client) {
        if (!client.equals(Client.INTERNAL)) {
            suspects.sampler().offer(client.id());
        }
    }

    /** An operator's block holds whatever the policy and the exemptions say. */
    public <T> CompletableFuture<T> unlessBlocked(Client client, Supplier<CompletableFuture<T>> read) {
        Duration blocked = blocks.blockedFor(client.id());
        return blocked == null ? read.get() : CompletableFuture.failedFuture(new ClientLimitException(blocked));
    }

    /** Returns how long the client is still barred, or null if it is not. */
    public @Nullable Duration barredFor(Client client) {
        Window window = client.exempt() ? null : windows.getIfPresent(client.id());
        if (window == null || window.emptyReads < config.emptyReads()) {
            return null;
        }
        long now = time.nanos();
        return window.openAt(now) ? Duration.ofNanos(window.endsAt - now) : null;
    }

    public void foundNothing(Client client) {
        if (client.exempt()) {
            return;
        }
        long now = time.nanos();
        windows.asMap()
                .merge(
                        client.id(),
                        new Window(1, now + config.window().toNanos()),
                        (held, first) -> held.openAt(now) ? new Window(held.emptyReads + 1, held.endsAt) : first);
        Request count = Script.COUNT
                .call()
                .arg(keys.client(client.id()))
                .arg(config.window().toMillis());
        Futures.ignore(redis.send(count).thenAccept(reply -> {
            long endsAt =
                    time.nanos() + TimeUnit.MILLISECONDS.toNanos(reply.get(1).toLong());
            Window overall = new Window(reply.get(0).toLong(), endsAt);
            windows.asMap().merge(client.id(), overall, (own, all) -> all.emptyReads > own.emptyReads ? all : own);
        }));
    }
}
