package shop.catalog.stock.reservation;

import io.quarkus.hibernate.orm.panache.PanacheRepositoryBase;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

    /** Takes a hold whose time is up for expired. One statement, so that the filter is true of what it returns. */
    List<ReservationEntity> newestFirst(ReservationFilter filter, ReservationPosition before, int limit) {
        StringBuilder where = new StringBuilder("(m.createdAt, m.id) < (:time, :id)");
        Map<String, Object> values =
                new HashMap<>(Map.of("time", before.createdAt(), "id", before.id(), "limit", limit));
        if (filter.productId() != null) {
            where.append(" and exists (select 1 from m.lines line where line.productId = :product)");
            values.put("product", filter.productId());
        }
        if (filter.reference() != null) {
            where.append(" and left(m.reference, 255) = left(:reference, 255) and m.reference = :reference");
            values.put("reference", filter.reference());
        }
        if (filter.status() != null) {
            where.append(" and ").append(condition(filter.status()));
        }
        // A plan for the average product would read every line of a bestseller.
        getSession()
                .createNativeMutationQuery("set local plan_cache_mode = force_custom_plan")
                .executeUpdate();
        return list("""
                from ReservationEntity r left join fetch r.lines
                where r.id in (
                    select m.id from ReservationEntity m where %s order by m.createdAt desc, m.id desc limit :limit)
                order by r.createdAt desc, r.id desc""".formatted(where), values);
    }

    /** Returns the time at which this transaction began, which is what {@code instant} means in its queries. */
    Instant now() {
        return getSession()
                .createSelectionQuery("select instant", Instant.class)
                .getSingleResult();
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

    /** Deletes released and expired holds. One that ended without noting when counts from its expiry. */
    int deleteGivenUp(Duration age, int limit) {
        return getSession()
                .createNativeMutationQuery("""
                        delete from reservation where id = any (array(
                            select id from reservation
                            where status in ('RELEASED', 'EXPIRED') and created_at < :cutoff
                                and coalesce(ended_at, expires_at) < :cutoff
                            limit :limit for update skip locked))
                        """)
                .setParameter("cutoff", now().minus(age))
                .setParameter("limit", limit)
                .executeUpdate();
    }

    /** The states are literals, so that PostgreSQL can use the indexes that hold only some. */
    private static String condition(ReservationStatus status) {
        return switch (status) {
            case HELD -> "m.status = HELD and m.expiresAt > instant";
            case CONFIRMED -> "m.status = CONFIRMED";
            case RELEASED -> "m.status = RELEASED";
            case EXPIRED -> "(m.status = EXPIRED or m.status = HELD and m.expiresAt <= instant)";
        };
    }
}
