package cacheguard.cache.strategy;

import cacheguard.async.Batcher;
import cacheguard.async.EventLoop;
import cacheguard.async.Time;
import cacheguard.cache.store.Copy;
import cacheguard.cache.store.L1Cache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Spares Redis from handing over a short-lived copy again and again. The process keeps the copy until it expires there,
 * and a read asks only for the {@link EvictionMarks}, which is one command however many keys are waiting.
 */
final class NearCopies {

    private static final long MAX_BYTES = 8 << 20;

    /**
     * A copy that Redis had or was given.
     *
     * @param mark its key's mark as known before Redis was asked for the copy
     * @param owned whether the cache that this one lies within is still known to have the key
     */
    record Held(Copy copy, int mark, long expiresAt, Predicate<String> owned) {}

    private final Claims claims;
    private final RecentLoads withoutRedis;
    private final Time time;
    private final Batcher<String, Optional<EvictionMarks>> looks;
    private final Cache<String, Held> copies = Caffeine.newBuilder()
            .maximumWeight(MAX_BYTES)
            .weigher((String key, Held held) -> L1Cache.weigh(key, held.copy.document()))
            .executor(Runnable::run)
            .build();
    private volatile EvictionMarks latest = EvictionMarks.UNKNOWN;

    NearCopies(Claims claims, RecentLoads withoutRedis, EventLoop loop, Time time, Batcher.Limits limits) {
        this.claims = claims;
        this.withoutRedis = withoutRedis;
        this.time = time;
        this.looks = new Batcher<>(loop, limits, this::lookAtMarks);
    }

    /**
     * Answers with the copy held, if Redis says after this call that it stands, and otherwise by the given read.
     *
     * @return null if no copy is held
     */
    @Nullable
    CompletableFuture<Copy> readOr(String key, Function<String, CompletableFuture<Copy>> fromRedis) {
        Held held = copies.getIfPresent(key);
        if (held == null || time.nanos() - held.expiresAt >= 0 || !held.owned.test(key)) {
            return null;
        }
        return looks.submit(key).thenCompose(marks -> {
            if (marks.isEmpty()) {
                return withoutRedis.read(key);
            } else if (marks.get().markOf(key) == held.mark) {
                return CompletableFuture.completedFuture(held.copy);
            }
            copies.asMap().remove(key, held);
            return fromRedis.apply(key);
        });
    }

    int knownMark(String key) {
        return latest.markOf(key);
    }

    void keep(String key, Held held) {
        if (claims.marksEvictions() && claims.domain().policy().l1()) {
            copies.put(key, held);
        }
    }

    /** Gives no marks if Redis fails. */
    private CompletableFuture<List<Optional<EvictionMarks>>> lookAtMarks(List<String> keys) {
        return claims.marks().handle((marks, failure) -> {
            if (failure == null) {
                latest = marks;
            }
            return Collections.nCopies(keys.size(), Optional.ofNullable(marks));
        });
    }
}
