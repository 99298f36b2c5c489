package cacheguard.cache.strategy;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import cacheguard.UnavailableException;
import cacheguard.async.Batcher;
import cacheguard.async.EventLoop;
import cacheguard.async.Futures;
import cacheguard.async.Time;
import cacheguard.cache.Client;
import cacheguard.cache.Source;
import cacheguard.cache.breakdown.HolderWait;
import cacheguard.cache.policy.Domain;
import cacheguard.cache.store.BatchedLoader;
import cacheguard.cache.store.Copy;
import cacheguard.redis.Tokens;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A whole read under cache-aside, for values that change too often for the log. None is older than the TTL.
 *
 * <p>A loader claims the key before it reads, which starts the TTL, and fills it only if its claim still stands. A
 * writer deletes the key after its commit, which refuses a fill under way. There is no single flight, since no read may
 * join a load that began before it arrived: readers share the trip to Redis instead, and watch the claim.
 */
public final class ShortLivedCache implements CacheReader {

    private static final Batcher.Limits READS = new Batcher.Limits(2, 16, 10_000, Duration.ofMillis(50));

    /** A read that has had its reply from Redis, and may have further to go. */
    private record Reading(CompletableFuture<Copy> answer) {}

    private final Domain domain;
    private final BatchedLoader loader;
    private final @Nullable StampedCache within;
    private final EventLoop loop;
    private final Time time;
    private final Claims claims;
    private final NearCopies near;
    private final RecentLoads withoutRedis;
    private final Batcher<String, Reading> reads;

    /** A key is read only if the cache {@code within} has it, which spares this one a filter and null markers. */
    public ShortLivedCache(
            Domain domain,
            BatchedLoader loader,
            @Nullable StampedCache within,
            Claims claims,
            EventLoop loop,
            Time time) {
        this.domain = domain;
        this.loader = loader;
        this.within = within;
        this.claims = claims;
        this.loop = loop;
        this.time = time;
        this.withoutRedis = new RecentLoads(domain, loader, time);
        this.near = new NearCopies(claims, withoutRedis, loop, time, READS);
        this.reads = new Batcher<>(loop, READS, this::lookUpAll);
    }

    @Override
    public @Nullable Copy peek(String key) {
        Copy owner = within == null ? null : within.peek(key);
        return owner != null && owner.document() == null ? owner : null;
    }

    @Override
    public CompletableFuture<Copy> read(String key, Client client) {
        CompletableFuture<Copy> held =
                domain.policy().l2() && claims.available() ? near.readOr(key, this::fromRedis) : null;
        if (held != null) {
            return held;
        } else if (within == null) {
            return readExisting(key);
        }
        Copy known = within.peek(key);
        return known != null
                ? readIfOwned(key, known)
                : within.read(key, client).thenCompose(owner -> readIfOwned(key, owner));
    }

    public Uni<Void> evict(Collection<String> keys) {
        return Futures.toUni(() -> {
                    keys.forEach(withoutRedis::forget);
                    // A delete that is lost costs no more than the TTL.
                    return claims.delete(List.copyOf(keys)).handle((deleted, failure) -> true);
                })
                .replaceWithVoid();
    }

    private CompletableFuture<Copy> readIfOwned(String key, Copy owner) {
        if (owner.source() == Source.STALE) {
            return failedFuture(new UnavailableException("The database cannot be reached.", null));
        }
        return owner.document() == null ? completedFuture(owner) : readExisting(key);
    }

    private CompletableFuture<Copy> readExisting(String key) {
        if (!domain.policy().l2()) {
            return load(key);
        }
        return claims.available() ? fromRedis(key) : withoutRedis.read(key);
    }

    private CompletableFuture<Copy> fromRedis(String key) {
        return reads.submit(key).thenCompose(Reading::answer);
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
                key,
                new HolderWait(domain.metrics(), loop, time, domain.policy().lockWait()));
    }

    private CompletableFuture<Reading> contend(String key, HolderWait wait) {
        byte[] token = Tokens.nextBytes();
        int mark = near.knownMark(key);
        long askedAt = time.nanos();
        return claims.claim(key, token).handle((outcome, failure) -> {
            if (failure != null) {
                return new Reading(withoutRedis.read(key));
            }
            long expiresAt = askedAt + outcome.left().toNanos();
            Consumer<Copy> keep = copy -> near.keep(
                    key,
                    new NearCopies.Held(
                            copy.from(Source.L2),
                            mark,
                            expiresAt,
                            within == null ? any -> true : within.stillExists(key)));
            if (outcome.won()) {
                return new Reading(load(key).whenComplete((copy, ignored) -> {
                    claims.settle(key, token, copy);
                    Optional.ofNullable(copy).ifPresent(keep);
                }));
            }
            outcome.copy().ifPresent(keep);
            return new Reading(outcome.copy()
                    .map(CompletableFuture::completedFuture)
                    .orElseGet(
                            () -> wait.then(() -> contend(key, wait).thenCompose(Reading::answer), () -> load(key))));
        });
    }

    private CompletableFuture<Copy> load(String key) {
        return loader.load(key).thenApply(document -> Copy.unstamped(document.orElse(null), Source.DATABASE));
    }
}
