package shop.catalog.stock.reservation;

import java.util.Set;

/** A reservation as it was read without a lock. Its lines are still current if its revision is. */
record ReservationSnapshot(Reservation reservation, long revision) {

    Set<Long> products() {
        return reservation.quantities().keySet();
    }
}
