package shop.catalog.stock.reservation;

import io.smallrye.config.ConfigMapping;
import java.time.Duration;
import java.util.Optional;
import org.hibernate.validator.constraints.time.DurationMin;

/** What becomes of past reservations. */
@ConfigMapping(prefix = "catalog.reservations")
public interface ReservationConfig {

    /** How long a hold is kept after it was released or has expired. Without this, it is kept for good. */
    Optional<@DurationMin(seconds = 1) Duration> retention();
}
