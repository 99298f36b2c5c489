package shop.catalog.stock.reservation;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.hibernate.LockMode;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.write.LockedException;

/** The rows of {@code reservation}. */
@ApplicationScoped
class ReservationRepository implements PanacheRepositoryBase<ReservationEntity, UUID> {

    List<ReservationEntity> withLines(List<UUID> ids) {
        return list("from ReservationEntity r left join fetch r.lines where r.id in ?1", ids);
    }

    /** Locks a reservation, if it exists, or throws {@link LockedException}. */
    Optional<ReservationEntity> tryLock(UUID id) {
        ReservationEntity reservation = getSession().find(ReservationEntity.class, id, LockMode.UPGRADE_SKIPLOCKED);
        if (reservation == null && count("id", id) > 0) {
            throw new LockedException();
        }
        return Optional.ofNullable(reservation);
    }

    /** Returns the holds whose time is up, oldest first, from behind the given one. */
    List<UUID> due(@Nullable Reservation after, int limit) {
        return getSession()
                .createNativeQuery("""
                        select id from reservation where status = 'HELD' and expires_at <= now()
                            and (expires_at, id) > (coalesce(cast(:time as timestamptz), '-infinity'), :id)
                            and exists (select from reservation_line where reservation_id = id)
                        order by expires_at, id limit :limit
                        """, UUID.class)
                .setParameter("time", after == null ? null : after.expiresAt(), Instant.class)
                .setParameter("id", after == null ? new UUID(0, 0) : after.id())
                .setParameter("limit", limit)
                .getResultList();
    }
}
