package cacheguard.redis;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.async.Time;
import cacheguard.support.RedisServer;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.Request;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@QuarkusTest
class TransportTest {

    @Inject
    Vertx vertx;

    @Inject
    RedisTopology topology;

    @AutoClose
    private RedisServer server;

    @AutoClose
    private Redis client;

    private final AtomicLong now = new AtomicLong();
    private Transport transport;

    @BeforeEach
    void connect() {
        server = RedisServer.started();
        client = Redis.createClient(vertx, server.uri());
        transport = new Transport(vertx, client, topology, new Time() {
            @Override
            public long nanos() {
                return now.get();
            }
        });
    }

    @Test
    void aFewTripsThatOverlapShareAConnection() {
        CompletableFuture<Long> held = heldTrip();
        List<CompletableFuture<Long>> behind = IntStream.range(1, Transport.SHARING_TRIPS)
                .mapToObj(trip -> trip(Request.cmd(Command.PING)))
                .toList();

        long oneMore = trip(Request.cmd(Command.PING)).join();
        release();

        assertThat(behind).extracting(CompletableFuture::join).containsOnly(held.join());
        assertThat(oneMore).isNotEqualTo(held.join());
    }

    @Test
    void aConnectionThatHasBeenOutForLongGetsNoFurtherTrip() {
        CompletableFuture<Long> held = heldTrip();
        now.addAndGet(Duration.ofSeconds(1).toNanos());

        long later = trip(Request.cmd(Command.PING)).join();
        release();

        assertThat(later).isNotEqualTo(held.join());
    }

    private CompletableFuture<Long> heldTrip() {
        return trip(Request.cmd(Command.BLPOP).arg("barrier").arg(0));
    }

    private void release() {
        server.command("RPUSH", "barrier", "open");
    }

    /** Completes with the number of the connection that carried the request. */
    private CompletableFuture<Long> trip(Request request) {
        return transport
                .exchange(List.of(request, Request.cmd(Command.CLIENT).arg("ID")))
                .map(replies -> replies.get(1).toLong())
                .toCompletionStage()
                .toCompletableFuture();
    }
}
