package shop.catalog.product.sale;

import cacheguard.database.Jdbc;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Calls the functions of R__product_prices.sql. Each statement commits by itself, so no lock spans a round trip. */
@Singleton
record SaleRepository(Jdbc jdbc) {

    /** How long until a sale starts or ends, by the database's clock. Zero if one has, and is not logged yet. */
    Duration untilDue(Duration atMost) {
        return Duration.ofMillis(jdbc.one(
                "select greatest(0, least(ceil(extract(epoch from sale_next_due()) * 1000), ?))",
                row -> row.getLong(1),
                atMost.toMillis()));
    }

    /** Returns false if another instance was first. */
    boolean logDue() {
        return jdbc.one("select sale_log_due() > 0", row -> row.getBoolean(1));
    }
}
