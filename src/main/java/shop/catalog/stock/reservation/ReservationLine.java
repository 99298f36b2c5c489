package shop.catalog.stock.reservation;

import static java.util.Objects.requireNonNullElseGet;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import shop.catalog.stock.Location;

/** The units of one product that a reservation has at one price. */
@RegisterForReflection
record ReservationLine(
        @Schema(examples = "42") long productId,

        @Schema(description = "Held or, once confirmed, sold", examples = "2")
        long quantity,

        @Schema(description = "Of one unit, when it was reserved", examples = "24.90")
        BigDecimal price,

        @Schema(examples = "EUR") String currency,

        @Schema(description = "Of the quantity sold", examples = "0")
        long returned,

        @Schema(description = "Where the quantity comes from")
        List<Allocation> allocations) {

    /** The part of a line that one location serves. */
    @RegisterForReflection
    record Allocation(
            @Schema(examples = "default") String location,
            @Schema(examples = "2") long quantity) {}

    ReservationLine {
        // An answer that an earlier release stored for an idempotency key has none.
        allocations = requireNonNullElseGet(allocations, () -> List.of(new Allocation(Location.DEFAULT, quantity)));
    }

    /** Makes one line of the lots that follow each other and differ only in their location. */
    static List<ReservationLine> showing(List<Lot> lots) {
        Deque<ReservationLine> lines = new ArrayDeque<>();
        for (Lot lot : lots) {
            ReservationLine line = !lines.isEmpty() && lines.getLast().takes(lot)
                    ? lines.removeLast()
                    : new ReservationLine(lot.productId(), 0, lot.price(), lot.currency(), 0, List.of());
            lines.add(line.plus(lot));
        }
        return List.copyOf(lines);
    }

    private boolean takes(Lot lot) {
        return lot.productId() == productId
                && lot.price().compareTo(price) == 0
                && lot.currency().equals(currency)
                && allocations.stream().noneMatch(part -> part.location().equals(lot.location()));
    }

    private ReservationLine plus(Lot lot) {
        List<Allocation> more = new ArrayList<>(allocations);
        more.add(new Allocation(lot.location(), lot.quantity()));
        return new ReservationLine(
                productId, quantity + lot.quantity(), price, currency, returned + lot.returned(), more);
    }
}
