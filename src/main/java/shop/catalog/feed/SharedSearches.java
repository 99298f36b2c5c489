package shop.catalog.feed;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import shop.catalog.feed.FeedRepository.Search;

/**
 * Runs each search of a round twice at most. The subject that asks first pays for it from its own share of the lane.
 * That share may be used up, so all other subjects get a second run, which the service pays for.
 */
final class SharedSearches<T> {

    private record Run(Search search, boolean ofFirstAsker) {}

    private final Map<Search, String> firstAskers = new ConcurrentHashMap<>();
    private final Map<Run, CompletableFuture<T>> runs = new ConcurrentHashMap<>();

    CompletableFuture<T> join(
            String subject,
            Search search,
            Supplier<CompletableFuture<T>> asSubject,
            Supplier<CompletableFuture<T>> asService) {
        boolean first = firstAskers.computeIfAbsent(search, unasked -> subject).equals(subject);
        return runs.computeIfAbsent(new Run(search, first), run -> (first ? asSubject : asService).get());
    }
}
