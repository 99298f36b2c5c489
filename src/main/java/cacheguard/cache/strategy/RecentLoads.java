package cacheguard.cache.strategy;

import cacheguard.async.Futures;
import cacheguard.async.Time;
import cacheguard.cache.Document;
import cacheguard.cache.Source;
import cacheguard.cache.avalanche.Jitter;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.cache.store.Copy;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Stands in for Redis while it is down, so that a hot key still costs this instance one load for each TTL.
 *
 * <p>The TTL counts from before the load, as there. Only this instance's writes are seen sooner.
 */
final class RecentLoads {

    private static final int MAX_KEYS = 10_000;

    private record Load(long expiresAt, CompletableFuture<Optional<Document>> result) {}

    private final Domain domain;
    private final BatchedLoader loader;
    private final Time time;
    private final Cache<String, Load> loads =
            Caffeine.newBuilder().maximumSize(MAX_KEYS).executor(Runnable::run).build();

    RecentLoads(Domain domain, BatchedLoader loader, Time time) {
        this.domain = domain;
        this.loader = loader;
        this.time = time;
    }

    CompletableFuture<Copy> read(String key) {
        long now = time.nanos();
        long ttl = TimeUnit.MILLISECONDS.toNanos(Jitter.millis(domain.policy().l2Ttl(), domain.policy()));
        Load own = new Load(now + ttl, new CompletableFuture<>());
        Load load = loads.asMap().merge(key, own, (recent, offered) -> usable(recent, now) ? recent : offered);
        Source source = load.result.isDone() ? Source.L1 : Source.DATABASE;
        if (load.equals(own)) {
            Futures.forward(loader.load(key), own.result);
        }
        return load.result.thenApply(document -> Copy.unstamped(document.orElse(null), source));
    }

    void forget(String key) {
        loads.invalidate(key);
    }

    private static boolean usable(Load load, long now) {
        return load.expiresAt - now > 0 && !load.result.isCompletedExceptionally();
    }
}
