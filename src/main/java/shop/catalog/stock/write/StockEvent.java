package shop.catalog.stock.write;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Locale;

/** What the inventory's counters count. Each is one series, present from the start. */
public enum StockEvent {
    HELD("catalog.reservations", "outcome"),
    REFUSED("catalog.reservations", "outcome"),
    CONFIRMED("catalog.reservations.ended", "state"),
    RELEASED("catalog.reservations.ended", "state"),
    EXPIRED("catalog.reservations.ended", "state"),
    SET("catalog.stock.adjustments", "kind"),
    INCREASE("catalog.stock.adjustments", "kind"),
    DECREASE("catalog.stock.adjustments", "kind"),
    RETURN("catalog.stock.adjustments", "kind"),
    TRANSFER("catalog.stock.adjustments", "kind"),
    REPLAYED("catalog.stock.writes.skipped", "reason"),
    FULL("catalog.stock.writes.skipped", "reason"),
    LOCKED("catalog.stock.writes.skipped", "reason"),
    OVERDUE("catalog.stock.writes.skipped", "reason");

    private final String meter;
    private final String label;

    StockEvent(String meter, String label) {
        this.meter = meter;
        this.label = label;
    }

    Counter register(MeterRegistry registry) {
        return registry.counter(meter, label, name().toLowerCase(Locale.ROOT));
    }
}
