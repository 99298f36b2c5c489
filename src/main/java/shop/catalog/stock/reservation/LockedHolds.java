package shop.catalog.stock.reservation;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.write.DeferredWrites;
import shop.catalog.stock.write.LockedException;

/**
 * The reservations of one transaction. One statement locks all that its writes are about, and one more stores all that
 * they end or begin.
 */
final class LockedHolds implements DeferredWrites {

    private final ReservationRepository repository;
    private final Set<UUID> unlocked;
    private final Map<UUID, Hold> locked = new HashMap<>();
    private final Map<UUID, ReservationRepository.End> ends = new HashMap<>();
    private final List<Hold> begun = new ArrayList<>();

    LockedHolds(ReservationRepository repository, Set<UUID> expected) {
        this.repository = repository;
        this.unlocked = new HashSet<>(expected);
    }

    /** Returns a reservation as this transaction has left it, if it exists, or throws {@link LockedException}. */
    Optional<Hold> lock(UUID id) {
        if (unlocked.contains(id)) {
            repository.tryLock(unlocked).forEach(this::keep);
            unlocked.clear();
        }
        Hold hold = locked.get(id);
        if (hold == null && !repository.find(List.of(id)).isEmpty()) {
            throw new LockedException();
        }
        return Optional.ofNullable(hold);
    }

    Hold begin(Hold hold) {
        begun.add(hold);
        return hold;
    }

    Hold end(Hold hold, ReservationStatus status, @Nullable String actor) {
        ends.put(hold.id(), new ReservationRepository.End(status, actor));
        return keep(hold.withStatus(status));
    }

    Hold extend(Hold hold, Instant expiry) {
        repository.extend(hold.id(), expiry);
        return keep(hold.withExpiry(expiry));
    }

    Hold replaceLots(Hold hold, List<Lot> lots) {
        flush();
        Hold changed = hold.withLots(lots);
        repository.replaceLots(changed);
        return keep(changed);
    }

    /** Takes the same lots, with more of some returned. */
    Hold takeBack(Hold sale, List<Lot> lots, @Nullable String actor) {
        flush();
        Hold changed = sale.withLots(lots);
        repository.noteReturns(changed, actor);
        return keep(changed);
    }

    @Override
    public void flush() {
        if (!ends.isEmpty() || !begun.isEmpty()) {
            repository.save(ends, begun);
            ends.clear();
            begun.clear();
        }
    }

    private Hold keep(Hold hold) {
        locked.put(hold.id(), hold);
        return hold;
    }
}
