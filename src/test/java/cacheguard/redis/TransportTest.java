package cacheguard.redis;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.async.Time;
import cacheguard.support.RedisServer;
import io.quarkus.test.junit.QuarkusTest;
import io.vertx.core.Vertx;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Redis;
import io.vertx.redis.client.RedisOptions;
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

    private static final Request WAIT =
            Request.cmd(Command.BLPOP).arg("barrier").arg(0);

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

    @Test
    void aConnectionGoesBackToThePoolWithItsLastTrip() {
        int moreThanThePoolHas = 2 * new RedisOptions().getMaxPoolSize();

        for (int i = 0; i < moreThanThePoolHas; i++) {
            assertThat(trip(Request.cmd(Command.PING))).succeedsWithin(Duration.ofMinutes(1));
        }
    }

    @Test
    void aLostConnectionFailsItsOwnTripsOnlyOneOfWhichCounts() {
        Transport.Trip first = transport.pipeline(List.of(WAIT));
        Transport.Trip second = transport.pipeline(List.of(WAIT));
        eventually("the first is held").until(() -> server.info("blocked_clients") == 1);

        server.command("CLIENT", "KILL", "TYPE", "normal");

        eventually("both fail")
                .until(() -> first.replies().failed() && second.replies().failed());
        assertThat(List.of(first, second))
                .extracting(Transport.Trip::joinedOthers)
                .containsExactly(false, true);
        assertThat(trip(Request.cmd(Command.PING)).join()).isPositive();
    }

    private CompletableFuture<Long> heldTrip() {
        return trip(WAIT);
    }

    private void release() {
        server.command("RPUSH", "barrier", "open");
    }

    /** Completes with the number of the connection that carried the request. */
    private CompletableFuture<Long> trip(Request request) {
        return transport
                .pipeline(List.of(request, Request.cmd(Command.CLIENT).arg("ID")))
                .replies()
                .map(replies -> replies.get(1).toLong())
                .toCompletionStage()
                .toCompletableFuture();
    }
}
