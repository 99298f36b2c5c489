package shop.catalog.product.search;

import cacheguard.async.Futures;
import io.smallrye.mutiny.Uni;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * Lets callers who ask the same thing at once share a query.
 *
 * <p>Nobody joins a query that is under way, since it may have read before a write that the caller has seen answered.
 * They share the next one, which starts when it ends. So a burst of any size costs two queries.
 */
final class SharedQueries<K, V> {

    private final Function<K, Uni<V>> query;

    /** Has a key while its query runs, with those who wait for the next. */
    private final Map<K, List<CompletableFuture<V>>> waiting = new HashMap<>();

    SharedQueries(Function<K, Uni<V>> query) {
        this.query = query;
    }

    Uni<V> get(K key) {
        return Futures.toUni(() -> {
            CompletableFuture<V> answer = new CompletableFuture<>();
            if (!queue(key, answer)) {
                run(key, List.of(answer));
            }
            return answer;
        });
    }

    private void run(K key, List<CompletableFuture<V>> callers) {
        Uni.createFrom()
                .deferred(() -> query.apply(key))
                .onTermination()
                .invoke(() -> runNext(key))
                .subscribe()
                .with(
                        value -> callers.forEach(caller -> caller.complete(value)),
                        failure -> callers.forEach(caller -> caller.completeExceptionally(failure)));
    }

    private void runNext(K key) {
        List<CompletableFuture<V>> callers = takeWaiting(key);
        if (!callers.isEmpty()) {
            run(key, callers);
        }
    }

    /** Queues behind the key's query, or returns false if there is none and the caller must start it. */
    private synchronized boolean queue(K key, CompletableFuture<V> answer) {
        List<CompletableFuture<V>> queue = waiting.putIfAbsent(key, new ArrayList<>());
        return queue != null && queue.add(answer);
    }

    private synchronized List<CompletableFuture<V>> takeWaiting(K key) {
        List<CompletableFuture<V>> callers = waiting.remove(key);
        if (callers == null || callers.isEmpty()) {
            return List.of();
        }
        waiting.put(key, new ArrayList<>());
        return callers;
    }
}
