package cacheguard.redis;

import cacheguard.Service;
import cacheguard.UnavailableException;
import cacheguard.async.Batcher;
import cacheguard.async.EventLoop;
import cacheguard.async.Futures;
import cacheguard.redis.Pipeline.Call;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.smallrye.faulttolerance.api.CircuitBreakerState;
import io.smallrye.faulttolerance.api.TypedGuard;
import io.vertx.core.Future;
import io.vertx.redis.client.Command;
import io.vertx.redis.client.Request;
import io.vertx.redis.client.Response;
import jakarta.annotation.PreDestroy;
import jakarta.enterprise.util.TypeLiteral;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;

/**
 * Sends commands to Redis, pipelined, behind a timeout and a breaker. One may overtake another that is not yet answered.
 *
 * <p>While the breaker is not closed, commands fail at once. Only a probe of the link's own tries Redis again, so no
 * request pays for finding out. One failing command fails its whole trip: send only what is expected to succeed.
 */
@Singleton
public class RedisLink {

    private static final Logger LOG = Logger.getLogger(RedisLink.class);
    private static final Batcher.Limits PIPELINES =
            new Batcher.Limits(Transport.SHARING_TRIPS, 1, 1000, Duration.ofMillis(50));
    private static final Duration PROBE_INTERVAL = Duration.ofMillis(250);

    private final Transport transport;
    private final String probeKey;
    private final long timeoutMillis;
    private final TypedGuard<CompletionStage<List<Response>>> breaker;
    private final Batcher<Call, Response> pipeline;
    private final Timer trips;
    private final Counter failures;
    private final AtomicBoolean bloomFilters = new AtomicBoolean(true);
    private volatile boolean available = true;
    private volatile boolean closed;
    private volatile String lastFailure = "";

    RedisLink(Transport transport, RedisConfig config, RedisKeys keys, EventLoop loop, MeterRegistry registry) {
        this.transport = transport;
        this.probeKey = keys.probe();
        this.timeoutMillis = config.timeout().toMillis();
        this.breaker = TypedGuard.create(new TypeLiteral<CompletionStage<List<Response>>>() {})
                .withCircuitBreaker()
                .requestVolumeThreshold(6)
                .delay(500, ChronoUnit.MILLIS)
                .onStateChange(this::breakerMoved)
                .done()
                .build();
        this.trips = registry.timer(Service.NAME + ".redis.trips");
        this.failures = registry.counter(Service.NAME + ".redis.failures");
        this.pipeline = new Batcher<>(loop, PIPELINES, this::carry);
        Gauge.builder(Service.NAME + ".redis.breaker.open", () -> available ? 0 : 1)
                .register(registry);
        loop.every(PROBE_INTERVAL, this::probe);
    }

    public boolean available() {
        return available;
    }

    public boolean clustered() {
        return transport.clustered();
    }

    /** Completes with the reply, which is null for nil, or fails if Redis does. */
    public CompletableFuture<Response> send(Request request) {
        return submit(new Call.Plain(request));
    }

    /** Completes with what the script returns for these keys and arguments, or fails if Redis does. */
    public CompletableFuture<Response> send(KeyScript script, List<String> keys, List<byte[]> arguments) {
        return submit(new Call.ForKey(script, keys, arguments));
    }

    /** Sends a command whose loss does no harm. The link counts a failure, and nobody waits for the reply. */
    public void tell(Request request) {
        Futures.ignore(send(request));
    }

    public void tell(KeyScript script, List<String> keys, List<byte[]> arguments) {
        Futures.ignore(send(script, keys, arguments));
    }

    /** Reads a string. Unlike GET, an MGET of one key takes a value of another type for a missing one. */
    public CompletableFuture<Optional<byte[]>> get(String key) {
        return send(Request.cmd(Command.MGET).arg(key))
                .thenApply(reply -> Optional.ofNullable(reply.get(0)).map(Response::toBytes));
    }

    /** Completes with whether the token now holds the lock. */
    public CompletableFuture<Boolean> tryLock(String key, String token, Duration ttl) {
        return send(Request.cmd(Command.SET)
                        .arg(key)
                        .arg(token)
                        .arg("NX")
                        .arg("PX")
                        .arg(ttl.toMillis()))
                .thenApply(Objects::nonNull);
    }

    /** Asks whether the server runs {@code BF.*} for this user, and logs it once if not. */
    public CompletableFuture<Boolean> servesBloomFilters() {
        return send(Script.FILTERS_SERVED.call().arg(probeKey + ":filter")).thenApply(reply -> {
            boolean served = reply.toInteger() == 1;
            if (bloomFilters.getAndSet(served) && !served) {
                LOG.info("Redis serves no Bloom filters to this user, so the in-process filters work alone");
            }
            return served;
        });
    }

    @PreDestroy
    void close() {
        closed = true;
        transport.close();
    }

    private void probe() {
        if (closed) {
            return;
        }
        if (available) {
            probeWith(Request.cmd(Command.MGET).arg(probeKey));
        } else {
            transport.renew();
            // A write, or a server that refuses only writes would close the breaker again and again.
            probeWith(Request.cmd(Command.SET).arg(probeKey).arg("").arg("PX").arg(PROBE_INTERVAL.toMillis()));
        }
    }

    private void probeWith(Request request) {
        tellBreaker(timed(transport.exchange(List.of(request))));
    }

    private CompletableFuture<Response> submit(Call call) {
        return available
                ? pipeline.submit(call)
                : CompletableFuture.failedFuture(new UnavailableException("Redis is not answering.", null));
    }

    private CompletionStage<List<Response>> carry(List<Call> calls) {
        Pipeline commands = new Pipeline(calls, clustered());
        Transport.Trip trip = transport.pipeline(commands.requests());
        CompletionStage<List<Response>> outcome = timed(trip.replies());
        // One lost connection fails all its trips, which must not pass for a server that is down.
        if (!trip.joinedOthers()) {
            tellBreaker(outcome);
        }
        return outcome.thenApply(commands::split);
    }

    private CompletionStage<List<Response>> timed(Future<List<Response>> trip) {
        Timer.Sample started = Timer.start();
        // The event loop's own timer wakes no thread, and after a pause it first reads the replies that have come.
        return trip.timeout(timeoutMillis, TimeUnit.MILLISECONDS)
                .toCompletionStage()
                .handle((replies, failure) -> {
                    if (failure != null) {
                        throw counted(Futures.cause(failure));
                    }
                    started.stop(trips);
                    return replies;
                });
    }

    /** The breaker only watches, and sets {@code available}. A trip inside it would queue twice more on the event loop. */
    private void tellBreaker(CompletionStage<List<Response>> outcome) {
        Futures.ignore(breaker.get(() -> outcome));
    }

    private UnavailableException counted(Throwable failure) {
        UnavailableException reported = failure instanceof UnavailableException ofTransport
                ? ofTransport
                : new UnavailableException("no answer in time", null);
        failures.increment();
        lastFailure = String.valueOf(reported.getMessage());
        return reported;
    }

    private void breakerMoved(CircuitBreakerState state) {
        if (state == CircuitBreakerState.HALF_OPEN) {
            // A timer reports this one, and may do so after the probe that has closed the breaker again.
            return;
        }
        boolean answering = state == CircuitBreakerState.CLOSED;
        if (answering != available && !closed) {
            available = answering;
            if (answering) {
                LOG.info("Redis is answering again");
            } else {
                LOG.warnf("Going on without Redis: %s", lastFailure);
            }
        }
    }
}
