package shop.catalog.stock.reservation;

import static java.util.Objects.requireNonNull;

import cacheguard.http.problem.FieldError;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.write.Shelf;
import shop.catalog.stock.write.StockTransaction;

/**
 * Turns the lines of a request into the lots of a hold: where each unit comes from, and what it costs. It changes nothing.
 *
 * @param own what the hold has of a product so far
 * @param currency what it is charged in, unless each product is in its own
 */
record Cart(
        StockTransaction transaction,
        LongFunction<List<Lot>> own,
        @Nullable String currency) {

    static Cart empty(StockTransaction transaction, @Nullable String currency) {
        return new Cart(transaction, product -> List.of(), currency);
    }

    static Cart of(StockTransaction transaction, Hold hold) {
        return new Cart(transaction, hold::lotsOf, hold.currency());
    }

    /** Returns the parts of these lines that neither the hold nor the shelves can serve. */
    List<ShortLine> shortOf(List<WantedLine> lines) {
        lines.forEach(this::requireKnownLocations);
        return ShortLine.among(lines, this::supply);
    }

    /** Says why lines are short. */
    String explain(List<WantedLine> lines) {
        boolean unpriced = lines.stream()
                .flatMap(line -> transaction.shelf(line.productId()).stream())
                .anyMatch(shelf -> shelf.published() && shelf.price(currency).isEmpty());
        return unpriced
                ? "Not every line has a price in " + currency + " and enough stock"
                : "Not enough stock for every line";
    }

    /** Takes lines of which none is short. */
    List<Lot> lots(List<WantedLine> lines) {
        List<Lot> lots = new ArrayList<>();
        for (WantedLine line : lines) {
            long productId = line.productId();
            // A line that asks for nothing new stays where it is.
            Supply held = Supply.of(own.apply(productId), Lot::quantity);
            SortedMap<String, Long> unpriced = (held.covers(line) ? held : supply(productId)).allocate(line);
            prices(line).forEach((price, count) -> {
                for (long left = count; left > 0; ) {
                    String location = unpriced.firstKey();
                    long there = requireNonNull(unpriced.remove(location));
                    long units = Math.min(left, there);
                    lots.add(Lot.of(lots.size(), productId, location, units, price));
                    left -= units;
                    if (units < there) {
                        unpriced.put(location, there - units);
                    }
                }
            });
        }
        return lots;
    }

    /**
     * Returns how many units have each price. Those that were held keep theirs, the oldest first. Added ones get the
     * regular price that it has, if any, unless a sale is on. Otherwise they get the current price.
     */
    private Map<Shelf.UnitPrice, Long> prices(WantedLine line) {
        Map<Shelf.UnitPrice, Long> counts = new LinkedHashMap<>();
        long left = line.quantity();
        for (Lot lot : own.apply(line.productId())) {
            long units = Math.min(left, lot.quantity());
            counts.merge(lot.unitPrice(), units, Long::sum);
            left -= units;
        }
        if (left > 0) {
            Shelf.UnitPrice current = forSale(line.productId())
                    .flatMap(shelf -> shelf.price(currency))
                    .orElseThrow();
            Shelf.UnitPrice added = counts.keySet().stream()
                    .filter(held -> held.costsAs(current) || (!held.onSale() && !current.onSale()))
                    .findFirst()
                    .orElse(current);
            counts.merge(added, left, Long::sum);
        }
        return counts;
    }

    private Supply supply(long productId) {
        Supply held = Supply.of(own.apply(productId), Lot::quantity);
        return forSale(productId).map(held::plus).orElse(held);
    }

    private Optional<Shelf> forSale(long productId) {
        return transaction
                .shelf(productId)
                .filter(shelf -> shelf.published() && shelf.price(currency).isPresent());
    }

    private void requireKnownLocations(WantedLine line) {
        for (WantedLine.Part part : line.parts()) {
            if (part.location() != null) {
                String field = FieldError.member(FieldError.element("lines", part.index()), "location");
                transaction.requireLocation(line.productId(), part.location(), field);
            }
        }
    }
}
