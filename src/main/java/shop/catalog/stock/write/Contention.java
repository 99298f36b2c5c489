package shop.catalog.stock.write;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an instance has learnt about the rows that it found locked.
 *
 * <p>A row that changes hands is <em>contested</em>, as by two instances in a sale. It is worth waiting for in the
 * database, where those who wait take turns. A row that stays with one holder is <em>stuck</em>, as under a feed or a
 * frozen instance, and waiting for it would only take a transaction from the other products.
 */
final class Contention {

    private final Map<Long, String> lastHolders = new HashMap<>();
    private final Set<Long> contested = new HashSet<>();
    private final Set<Long> stuck = new HashSet<>();

    /** Notes one attempt to lock a row. The holder is whoever was in the way, or null if nobody was. */
    void note(Long product, @Nullable String holder, boolean waited) {
        if (holder == null) {
            stuck.remove(product);
            return;
        }
        String last = lastHolders.put(product, holder);
        if (waited || last == null || last.equals(holder)) {
            contested.remove(product);
            stuck.add(product);
        } else {
            stuck.remove(product);
            contested.add(product);
        }
    }

    boolean isContested(Long product) {
        return contested.contains(product);
    }

    boolean isStuck(Long product) {
        return stuck.contains(product);
    }

    void forget(Long product) {
        lastHolders.remove(product);
        contested.remove(product);
        stuck.remove(product);
    }
}
