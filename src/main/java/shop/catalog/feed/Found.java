package shop.catalog.feed;

import cacheguard.cache.coherence.LogPlace;
import java.util.List;

/** What a reader is told of the log, from its cursor up to {@code next}. */
record Found(List<FeedItem> items, LogPlace next) {

    static Found nothing(LogPlace next) {
        return new Found(List.of(), next);
    }
}
