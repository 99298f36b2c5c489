package cacheguard.cache.store;

import cacheguard.UnavailableException;
import cacheguard.async.Batcher;
import cacheguard.async.Futures;
import cacheguard.cache.CacheLoader;
import cacheguard.cache.Document;
import cacheguard.cache.Documents;
import cacheguard.cache.metrics.CacheEvent;
import cacheguard.cache.metrics.CacheMetrics;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** Calls a domain's loader through the origin guard, once for all the keys that are waiting. */
public final class BatchedLoader {

    private static final int MAX_KEYS = 500;

    /** After this a query counts as stalled, and the keys behind it go ahead on another connection. */
    private static final Duration PATIENCE = Duration.ofMillis(20);

    /** A query of several keys failed, and not for an outage. One row that cannot be read is enough for that. */
    private static final class SpoiltBatch extends RuntimeException {
        SpoiltBatch() {
            super(null, null, false, false);
        }
    }

    private final CacheLoader<?> loader;
    private final DatabaseGuard origin;
    private final Documents documents;
    private final CacheMetrics metrics;
    private final Executor loop;
    private final Batcher<String, Optional<Document>> batcher;

    public BatchedLoader(
            CacheLoader<?> loader, Documents documents, CacheMetrics metrics, DatabaseGuard origin, Executor loop) {
        this.loader = loader;
        this.origin = origin;
        this.documents = documents;
        this.metrics = metrics;
        this.loop = loop;
        this.batcher = new Batcher<>(loop, MAX_KEYS, PATIENCE, this::trip);
    }

    /** The query begins after this call. A key whose batch is spoilt tries again alone, so that only the cause fails. */
    public CompletableFuture<Optional<Document>> load(String key) {
        return batcher.submit(key)
                .exceptionallyCompose(failure -> Futures.cause(failure) instanceof SpoiltBatch
                        ? trip(List.of(key)).thenApply(alone -> alone.get(0))
                        : CompletableFuture.failedFuture(failure));
    }

    private CompletableFuture<List<Optional<Document>>> trip(List<String> keys) {
        // Back on the loop in one hop, instead of waking it for each reader.
        return origin.submit(Lane.LOAD, () -> query(keys))
                .thenApplyAsync(Function.identity(), loop)
                .exceptionallyCompose(failure -> {
                    boolean spoilt =
                            !(Futures.cause(failure) instanceof UnavailableException) && new HashSet<>(keys).size() > 1;
                    return CompletableFuture.failedFuture(spoilt ? new SpoiltBatch() : failure);
                });
    }

    private List<Optional<Document>> query(List<String> keys) {
        Set<String> distinct = new HashSet<>(keys);
        metrics.count(CacheEvent.LOADS);
        metrics.count(CacheEvent.LOADED_KEYS, distinct.size());
        Map<String, Document> found = new HashMap<>();
        metrics.loadDuration()
                .record(() -> loader.load(distinct).forEach((key, value) -> found.put(key, documents.of(value))));
        metrics.count(CacheEvent.EMPTY_LOADS, distinct.size() - found.size());
        return keys.stream().map(key -> Optional.ofNullable(found.get(key))).toList();
    }
}
