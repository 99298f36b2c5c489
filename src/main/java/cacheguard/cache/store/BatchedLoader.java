package cacheguard.cache.store;

import static java.util.stream.Collectors.toSet;

import cacheguard.UnavailableException;
import cacheguard.async.Batcher;
import cacheguard.async.Futures;
import cacheguard.cache.Document;
import cacheguard.cache.TooLargeException;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Lane;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;

/** Runs a domain's query through the database's guard, once for all the keys that are waiting. */
public final class BatchedLoader {

    /** A query costs as much as several keys, so a second one starts only for many, or once the first has stalled. */
    private static final Batcher.Limits QUERIES = new Batcher.Limits(2, 16, 500, Duration.ofMillis(20));

    /** Enough to single out several unreadable rows, and few queries when no row can be read. */
    private static final int MAX_FAILURES = 64;

    private record Load(String key, CompletableFuture<Optional<Document>> result) {}

    private final Function<Set<String>, Map<String, Document>> query;
    private final DatabaseGuard database;
    private final Lane lane;
    private final Executor loop;
    private final Batcher<String, Load> batcher;

    public BatchedLoader(
            Function<Set<String>, Map<String, Document>> query, DatabaseGuard database, Lane lane, Executor loop) {
        this.query = query;
        this.database = database;
        this.lane = lane;
        this.loop = loop;
        this.batcher = new Batcher<>(loop, QUERIES, this::trip);
    }

    /** The query begins after this call. */
    public CompletableFuture<Optional<Document>> load(String key) {
        return batcher.submit(key).thenCompose(Load::result);
    }

    private CompletableFuture<List<Load>> trip(List<String> keys) {
        Map<String, Load> distinct = Maps.toMap(keys, key -> new Load(key, new CompletableFuture<>()));
        Deque<List<Load>> parts = new ArrayDeque<>(List.of(List.copyOf(distinct.values())));
        return next(parts, 0).thenApply(done -> keys.stream().map(distinct::get).toList());
    }

    /** A query that is too large or fails is halved, until only the cause fails. The halves take turns. */
    private CompletableFuture<Boolean> next(Deque<List<Load>> parts, int failures) {
        List<Load> part = parts.pop();
        Set<String> keys = part.stream().map(Load::key).collect(toSet());
        // Back on the loop in one hop, instead of waking it for each reader.
        return database.submit(lane, () -> query.apply(keys))
                .handleAsync(
                        (found, failure) -> {
                            if (failure == null) {
                                part.forEach(load -> load.result.complete(Optional.ofNullable(found.get(load.key))));
                            } else if (Futures.cause(failure) instanceof UnavailableException
                                    || failures == MAX_FAILURES) {
                                parts.push(part);
                                parts.stream()
                                        .flatMap(List::stream)
                                        .forEach(load -> load.result.completeExceptionally(failure));
                                parts.clear();
                            } else if (part.size() == 1) {
                                part.get(0).result.completeExceptionally(failure);
                            } else {
                                Lists.partition(part, (part.size() + 1) / 2)
                                        .forEach(half -> parts.push(List.copyOf(half)));
                            }
                            if (!parts.isEmpty()) {
                                boolean faulty =
                                        failure != null && !(Futures.cause(failure) instanceof TooLargeException);
                                Futures.ignore(next(parts, faulty ? failures + 1 : failures));
                            }
                            return true;
                        },
                        loop);
    }
}
