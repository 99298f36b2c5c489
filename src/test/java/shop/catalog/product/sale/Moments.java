package shop.catalog.product.sale;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;

/** A sale follows the database's clock, which no test can move. */
final class Moments {

    private Moments() {}

    /** Prepares for a moment that is still to come afterwards. On a slow machine it tries again with a later one. */
    static <T> T ahead(Duration lead, Function<Instant, T> preparation) {
        Instant moment = Instant.now().plus(lead);
        T prepared = preparation.apply(moment);
        return Instant.now().isBefore(moment) ? prepared : ahead(lead.multipliedBy(2), preparation);
    }

    static void sleepUntil(Instant moment) {
        Uninterruptibles.sleepUninterruptibly(Duration.between(Instant.now(), moment));
    }
}
