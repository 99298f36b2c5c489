package shop.catalog.stock.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import cacheguard.http.problem.ProblemException;
import com.google.common.collect.ClassToInstanceMap;
import com.google.common.collect.MutableClassToInstanceMap;
import com.google.common.collect.Sets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.Location;
import shop.catalog.stock.StockChange;

/** What the writes that share a transaction share: the locked stock, the time, and the events to count on commit. */
public final class StockTransaction {

    private final Map<Long, Shelf> shelves = new HashMap<>();
    private final Map<Long, String> holders = new HashMap<>();
    private final Map<String, Boolean> knownLocations = new HashMap<>();
    private final ClassToInstanceMap<DeferredWrites> deferred = MutableClassToInstanceMap.create();
    private final List<StockEvent> events = new ArrayList<>();
    private final ShelfRepository repository;
    private final List<StockWrite<?>> writes;
    private final Instant now;

    StockTransaction(ShelfRepository repository, List<StockWrite<?>> writes, List<ShelfRepository.Attempt> attempts) {
        for (ShelfRepository.Attempt attempt : attempts) {
            if (attempt.shelf() != null) {
                shelves.put(attempt.productId(), attempt.shelf());
            } else {
                holders.put(attempt.productId(), requireNonNull(attempt.holder()));
            }
        }
        this.repository = repository;
        this.writes = writes;
        this.now = attempts.isEmpty() ? repository.now() : attempts.get(0).time();
    }

    /** Returns nothing for a product that does not exist or has never been stocked. */
    public Optional<Shelf> shelf(long productId) {
        return Optional.ofNullable(shelves.get(productId));
    }

    /** Locks products that a write could not name when it was queued, or throws {@link LockedException}. */
    public void lockToo(Set<Long> products) {
        if (shelves.keySet().containsAll(products)) {
            return;
        }
        for (ShelfRepository.Attempt attempt :
                repository.tryLock(Sets.difference(products, shelves.keySet()), Set.of(), Set.of())) {
            if (attempt.shelf() == null) {
                throw new LockedException();
            }
            shelves.put(attempt.productId(), attempt.shelf());
        }
    }

    /** Refuses a location that does not exist, as a fault in this field. It takes no query where the product has stock. */
    public void requireLocation(long productId, String location, String field) {
        boolean known = location.equals(Location.DEFAULT)
                || shelf(productId).filter(shelf -> shelf.has(location)).isPresent()
                || knownLocations.computeIfAbsent(location, repository::pinLocation);
        if (!known) {
            throw ProblemException.invalid(field, "must be a code of the dictionary " + Location.DICTIONARY);
        }
    }

    /** Returns the reservations that this transaction's writes are about, so that one statement can lock them all. */
    public Set<UUID> reservations() {
        return writes.stream()
                .filter(write -> !missedAny(write.products()))
                .map(StockWrite::reservation)
                .filter(Objects::nonNull)
                .collect(toSet());
    }

    /** Returns this transaction's deferred writes of one kind. */
    public <T extends DeferredWrites> T deferred(Class<T> kind, Supplier<T> first) {
        return kind.cast(deferred.computeIfAbsent(kind, absent -> first.get()));
    }

    /** Writes what was changed on the shelves, after all that was decided before it. */
    public void write(List<StockChange> changes, @Nullable String actor) {
        flush();
        repository.setEach(changes, actor);
    }

    /** Returns the database's time, so that no instance's clock decides an expiry or a price. */
    public Instant now() {
        return now;
    }

    public void count(StockEvent event) {
        events.add(event);
    }

    public boolean missedAny(Set<Long> products) {
        return products.stream().anyMatch(holders::containsKey);
    }

    void flush() {
        deferred.values().forEach(DeferredWrites::flush);
    }

    /** Returns the products that other transactions have locked, each with its holder. */
    public Map<Long, String> holders() {
        return holders;
    }

    List<StockEvent> events() {
        return events;
    }

    List<Long> movedKeys() {
        return shelves.values().stream()
                .filter(Shelf::moved)
                .map(Shelf::productId)
                .toList();
    }
}
