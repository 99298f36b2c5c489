package shop.catalog.stock.reservation;

import cacheguard.http.paging.Cursors;
import cacheguard.http.paging.Page;
import com.google.common.collect.Maps;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds, lists and prunes reservations. None of this moves stock, so none of it queues. */
@ApplicationScoped
public class ReservationRecordService {

    private static final int PRUNE_STEP = 500;

    private final ReservationRepository repository;
    private final Cursors cursors;

    ReservationRecordService(ReservationRepository repository, Cursors cursors) {
        this.repository = repository;
        this.cursors = cursors;
    }

    List<Optional<Hold>> findAll(List<UUID> ids) {
        Map<UUID, Hold> found = Maps.uniqueIndex(repository.find(ids), Hold::id);
        return ids.stream().map(id -> Optional.ofNullable(found.get(id))).toList();
    }

    List<Hold> findDue(@Nullable Hold after, int limit) {
        List<UUID> due = repository.due(after, limit);
        return due.isEmpty()
                ? List.of()
                : findAll(due).stream().flatMap(Optional::stream).toList();
    }

    @Transactional
    Page<Reservation> page(ReservationFilter filter, @Nullable String cursor, int limit) {
        ReservationPosition before =
                cursor == null ? ReservationPosition.START : cursors.decode(cursor, ReservationPosition.class);
        Instant now = repository.now();
        List<Reservation> found = repository.newestFirst(filter, before, limit + 1).stream()
                .map(hold -> hold.asOf(now).toReservation())
                .toList();
        return cursors.page(found, limit, ReservationPosition::of);
    }

    /** Deletes some holds that were released or expired longer ago than this, and returns whether more may be left. */
    @Transactional
    public boolean prune(Duration retention) {
        return repository.deleteGivenUp(retention, PRUNE_STEP) == PRUNE_STEP;
    }
}
