package shop.catalog.feed;

import static java.util.Objects.requireNonNull;

import cacheguard.cache.coherence.ChangeLog;
import cacheguard.cache.coherence.LogPlace;
import cacheguard.database.Jdbc;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns a stretch of the log into the items that an audience may see. It blocks. */
@Singleton
record FeedRepository(ChangeLog log, Jdbc jdbc) {

    /** Readers who ask the same share one search. */
    record Search(Audience audience, long after, int limit) {}

    /** The cache logs its list of all dictionaries under this key. */
    private static final FeedItem LIST_OF_DICTIONARIES = new FeedItem(FeedItem.Type.DICTIONARY, "*");

    /** May stop short of the end, even with no item. Returns nothing if the log no longer goes back that far. */
    Optional<Found> find(Search search, LogPlace end) {
        Map<String, FeedItem.Type> types = search.audience().typesByDomain();
        return log.search(search.after(), end.position(), types.keySet(), search.limit())
                .map(excerpt -> {
                    List<FeedItem> items = excerpt.changes().stream()
                            .map(change -> new FeedItem(requireNonNull(types.get(change.domain())), change.key()))
                            .filter(item -> !item.equals(LIST_OF_DICTIONARIES))
                            .distinct()
                            .toList();
                    return new Found(
                            search.audience() == Audience.WRITERS ? items : withoutStockOfDrafts(items),
                            end.at(excerpt.reached()));
                });
    }

    /** Stock logs a product whether or not it is published. If it is published later, that is an item of its own. */
    private List<FeedItem> withoutStockOfDrafts(List<FeedItem> items) {
        String[] stocked = items.stream()
                .filter(FeedRepository::namesStock)
                .map(FeedItem::id)
                .toArray(String[]::new);
        if (stocked.length == 0) {
            return items;
        }
        Set<String> published = Set.copyOf(jdbc.list(
                "select id from product where id = any (?::bigint[]) and published", row -> row.getString(1), (Object)
                        stocked));
        return items.stream()
                .filter(item -> !namesStock(item) || published.contains(item.id()))
                .toList();
    }

    private static boolean namesStock(FeedItem item) {
        return item.type() == FeedItem.Type.AVAILABILITY && item.id() != null;
    }
}
