package shop.catalog.stock.reservation;

import org.jspecify.annotations.Nullable;

/** What the reservations of a list must all match. */
record ReservationFilter(
        @Nullable Long productId,
        @Nullable String reference,
        @Nullable ReservationStatus status) {}
