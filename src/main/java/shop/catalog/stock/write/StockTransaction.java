package shop.catalog.stock.write;

import com.google.common.collect.Sets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the writes that share a transaction share: the locked stock, the time, and the events to count on commit. */
public final class StockTransaction {

    private final Map<Long, Shelf> shelves = new HashMap<>();
    private final Map<Long, String> holders = new HashMap<>();
    private final ShelfRepository repository;
    private final Instant now;
    private final List<StockEvent> events = new ArrayList<>();

    StockTransaction(ShelfRepository repository, List<Shelf.Row> rows) {
        for (Shelf.Row row : rows) {
            if (row.holder() == null) {
                shelves.put(row.id(), new Shelf(row));
            } else {
                holders.put(row.id(), row.holder());
            }
        }
        this.repository = repository;
        this.now = repository.now();
    }

    /** Returns nothing for a product that does not exist or has never been stocked. */
    public Optional<Shelf> shelf(long productId) {
        return Optional.ofNullable(shelves.get(productId));
    }

    /** Locks products that a write could not name when it was queued, or throws {@link LockedException}. */
    public void lockToo(Set<Long> products) {
        Set<Long> more = Set.copyOf(Sets.difference(products, shelves.keySet()));
        if (more.isEmpty()) {
            return;
        }
        for (Shelf.Row row : repository.tryLock(more, Set.of(), Set.of())) {
            if (row.holder() != null) {
                throw new LockedException();
            }
            shelves.put(row.id(), new Shelf(row));
        }
    }

    /** Returns the database's time once the locks were taken, so that no instance's clock decides an expiry. */
    public Instant now() {
        return now;
    }

    public void count(StockEvent event) {
        events.add(event);
    }

    /** Returns the products that other transactions have locked, each with its holder. */
    Map<Long, String> holders() {
        return holders;
    }

    public boolean missedAny(Set<Long> products) {
        return products.stream().anyMatch(holders::containsKey);
    }

    List<StockEvent> events() {
        return events;
    }

    List<Long> movedKeys() {
        return shelves.entrySet().stream()
                .filter(entry -> entry.getValue().moved())
                .map(Map.Entry::getKey)
                .toList();
    }
}
