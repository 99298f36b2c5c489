package shop.catalog.product.search.index;

import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** When each category's products last changed, so that a new price among the boots leaves the lamps' page alone. */
@Singleton
public class Scopes {

    private final Map<String, Long> byCategory = new ConcurrentHashMap<>();
    private volatile long anyProduct;
    private volatile long everything;

    /** The last change that the index has applied in or below these categories, or without any, anywhere. */
    public long lastChange(List<String> categories) {
        long last = categories.isEmpty() ? anyProduct : 0;
        for (String category : categories) {
            last = Math.max(last, byCategory.getOrDefault(category, 0L));
        }
        return Math.max(last, everything);
    }

    void productChanged(@Nullable String category, CategoryTree tree, long position) {
        anyProduct = position;
        tree.path(category).forEach(above -> byCategory.put(above.code(), position));
    }

    void everythingChanged(long position) {
        everything = position;
        byCategory.clear();
    }
}
