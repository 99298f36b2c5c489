package cacheguard.database;

import static java.util.Objects.requireNonNull;

import cacheguard.UnavailableException;
import cacheguard.async.Batcher;
import cacheguard.async.EventLoop;
import cacheguard.async.Futures;
import io.agroal.api.AgroalDataSource;
import io.micrometer.core.instrument.MeterRegistry;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The one door to the database. It runs blocking work on a lane's threads, within that lane's limits.
 *
 * <p>Work that is refused, times out, or meets a lock or an outage fails with {@link UnavailableException}. Any other exception
 * reaches the caller as it is.
 */
@Singleton
public class DatabaseGuard {

    private static final Batcher.Limits LOOKUPS = Batcher.Limits.oneTrip(200, Duration.ofMillis(250));

    private final EventLoop loop;
    private final Requester.Source requesters;
    private final Map<Lane, LaneGuard> guards = new EnumMap<>(Lane.class);

    DatabaseGuard(
            LanesConfig config,
            AgroalDataSource pool,
            EventLoop loop,
            Requester.Source requesters,
            MeterRegistry registry) {
        this.requesters = requesters;
        this.loop = loop;
        int poolSize = pool.getConfiguration().connectionPoolConfiguration().maxSize();
        for (Lane lane : Lane.values()) {
            String name = lane.name().toLowerCase(Locale.ROOT);
            LaneLimits limits =
                    LaneLimits.of(lane, requireNonNull(config.lanes().get(name)), poolSize);
            guards.put(lane, new LaneGuard(name, limits, registry));
        }
    }

    /** Runs the work within the share of the client whose request this is. */
    public <T> Uni<T> call(Lane lane, Supplier<T> work) {
        Requester requester = requesters.current();
        return Futures.toUni(() -> guard(lane).submit(requester, work));
    }

    public Uni<Void> run(Lane lane, Runnable work) {
        return call(lane, () -> {
                    work.run();
                    return true;
                })
                .replaceWithVoid();
    }

    /** Starts at once, for work that several requests share. */
    public <T> CompletableFuture<T> submit(Lane lane, Supplier<T> work) {
        return guard(lane).submit(Requester.SERVICE, work);
    }

    /**
     * For reads by key that no cache may hold. Those that wait at the same moment share one call, so that a flood of
     * them does not crowd out the caches' loads.
     *
     * @param findAll returns one result for each key, in their order
     */
    public <K, V> Function<K, Uni<V>> lookups(Function<List<K>, List<V>> findAll) {
        Batcher<K, V> batcher = new Batcher<>(loop, LOOKUPS, keys -> submit(Lane.LOAD, () -> findAll.apply(keys)));
        return key -> Futures.toUni(() -> batcher.submit(key));
    }

    /** Whether this thread is running a lane's call. */
    public boolean inLane() {
        return LaneCall.current() != null;
    }

    /** Holds back the outcome of this thread's call until a step has run, for which it keeps no thread or connection. */
    public void endCallWith(Supplier<? extends CompletionStage<?>> step) {
        requireNonNull(LaneCall.current()).endWith(step);
    }

    /** The pool takes a second over each failure to connect. Once the sync has met one, requests need not. */
    public void syncFailed(Throwable failure) {
        if (DatabaseFailures.isFailureToConnect(failure)) {
            guards.values().forEach(guard -> guard.breaker().trip());
        }
    }

    public void syncRecovered() {
        guards.values().forEach(guard -> guard.breaker().reset());
    }

    public LaneLimits limits(Lane lane) {
        return guard(lane).limits();
    }

    @PreDestroy
    void close() {
        guards.values().forEach(LaneGuard::close);
    }

    private LaneGuard guard(Lane lane) {
        return requireNonNull(guards.get(lane));
    }
}
