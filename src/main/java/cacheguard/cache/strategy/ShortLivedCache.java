package cacheguard.cache.strategy;

import cacheguard.async.Batcher;
import cacheguard.async.Futures;
import cacheguard.cache.Answer;
import cacheguard.cache.Client;
import cacheguard.cache.GuardedCache;
import cacheguard.cache.Source;
import cacheguard.cache.breakdown.HolderWait;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.redis.Tokens;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Cache-aside for values that change too often for the change log. An answer is never older than the TTL.
 *
 * <p>A loader claims the key before it reads, which starts the TTL, and fills it only if its claim still stands. A
 * writer deletes the key after its commit, which refuses a fill under way. There is no single flight, since no read may
 * join a load that began before it arrived: readers share the trip to Redis instead, and watch the claim.
 */
public final class ShortLivedCache implements GuardedCache {

    private static final int MAX_READS = 10_000;
    private static final Duration PATIENCE = Duration.ofMillis(50);

    /** A read that has had its reply from Redis, and may have further to go. */
    private record Reading(CompletableFuture<Answer> answer) {}

    private final Domain domain;
    private final BatchedLoader loader;
    private final Infrastructure shared;
    private final Claims claims;
    private final RecentLoads withoutRedis;
    private final Batcher<String, Reading> reads;

    public ShortLivedCache(Domain domain, BatchedLoader loader, Infrastructure shared) {
        this.domain = domain;
        this.loader = loader;
        this.shared = shared;
        this.claims = new Claims(domain, shared.redis(), shared.keys());
        this.withoutRedis = new RecentLoads(domain, loader, shared.time());
        this.reads = new Batcher<>(shared.loop(), MAX_READS, PATIENCE, this::lookUpAll);
    }

    @Override
    public @Nullable Answer peek(String key) {
        return null;
    }

    @Override
    public CompletableFuture<Answer> get(String key, Client client) {
        return domain.traffic().watch(key, shared.clients().unlessBlocked(client, () -> read(key)));
    }

    @Override
    public Uni<Void> evict(Collection<String> keys) {
        return Futures.toUni(() -> {
                    keys.forEach(withoutRedis::forget);
                    // A delete that is lost costs no more than the TTL.
                    return Futures.all(keys.stream().map(claims::delete).toList())
                            .exceptionally(failure -> List.of());
                })
                .replaceWithVoid();
    }

    private CompletableFuture<Answer> read(String key) {
        if (!domain.policy().l2()) {
            return load(key);
        }
        return shared.redis().available() ? reads.submit(key).thenCompose(Reading::answer) : withoutRedis.read(key);
    }

    /** Asks Redis once for each key. The trip ends with the replies, so that one key's load holds up no other. */
    private CompletableFuture<List<Reading>> lookUpAll(List<String> keys) {
        Map<String, CompletableFuture<Reading>> readings = new HashMap<>();
        return Futures.all(keys.stream()
                .map(key -> readings.computeIfAbsent(key, this::lookUp))
                .toList());
    }

    private CompletableFuture<Reading> lookUp(String key) {
        return contend(
                key, new HolderWait(domain.metrics(), shared, domain.policy().lockWait()));
    }

    private CompletableFuture<Reading> contend(String key, HolderWait wait) {
        byte[] token = Tokens.nextBytes();
        return claims.claim(key, token).handle((outcome, failure) -> {
            if (failure != null) {
                return new Reading(withoutRedis.read(key));
            } else if (outcome.won()) {
                return new Reading(load(key).whenComplete((answer, ignored) -> claims.settle(key, token, answer)));
            }
            return new Reading(outcome.answer()
                    .map(CompletableFuture::completedFuture)
                    .orElseGet(
                            () -> wait.then(() -> contend(key, wait).thenCompose(Reading::answer), () -> load(key))));
        });
    }

    private CompletableFuture<Answer> load(String key) {
        return loader.load(key).thenApply(document -> new Answer(document.orElse(null), Source.DATABASE));
    }
}
