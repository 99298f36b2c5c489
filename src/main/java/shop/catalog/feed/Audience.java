package shop.catalog.feed;

import com.google.common.collect.ImmutableMap;
import java.util.Map;

/** Who hears of which domains of the log. What is not listed here, such as profiles, is in nobody's feed. */
enum Audience {
    READERS(Map.of()),
    WRITERS(Map.of("product-drafts", FeedItem.Type.PRODUCT));

    private final ImmutableMap<String, FeedItem.Type> typesByDomain;

    Audience(Map<String, FeedItem.Type> own) {
        typesByDomain = ImmutableMap.<String, FeedItem.Type>builder()
                .put("products", FeedItem.Type.PRODUCT)
                .put("availability", FeedItem.Type.AVAILABILITY)
                .put("dictionaries", FeedItem.Type.DICTIONARY)
                .putAll(own)
                .buildOrThrow();
    }

    Map<String, FeedItem.Type> typesByDomain() {
        return typesByDomain;
    }
}
