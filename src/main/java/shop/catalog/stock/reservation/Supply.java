package shop.catalog.stock.reservation;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import shop.catalog.stock.Location;
import shop.catalog.stock.write.Shelf;

/**
 * The units of one product that a line can draw on, and the rule by which locations serve it.
 *
 * @param units by location, in the order of their codes
 * @param endless whether any location can serve any quantity, as with stock that is not tracked
 */
record Supply(SortedMap<String, Long> units, boolean endless) {

    static Supply of(List<Lot> lots, ToLongFunction<Lot> count) {
        SortedMap<String, Long> units = new TreeMap<>();
        lots.forEach(lot -> units.merge(lot.location(), count.applyAsLong(lot), Long::sum));
        return new Supply(units, false);
    }

    /** Adds what is available on a shelf. */
    Supply plus(Shelf shelf) {
        SortedMap<String, Long> more = new TreeMap<>(units);
        shelf.locations().forEach(level -> more.merge(level.location(), level.available(), Long::sum));
        return new Supply(more, !shelf.tracked());
    }

    /** Returns the parts of a line that cannot be served. */
    List<ShortLine> shortOf(WantedLine line) {
        if (endless) {
            return List.of();
        }
        List<ShortLine> lacking = new ArrayList<>();
        SortedMap<String, Long> named = line.named();
        named.forEach((location, quantity) -> {
            long available = units.getOrDefault(location, 0L);
            if (available < quantity) {
                lacking.add(line.shortAt(location, quantity, available));
            }
        });
        long left = total(without(named));
        if (left < line.anywhere()) {
            lacking.add(line.shortAt(null, line.anywhere(), left));
        }
        return lacking;
    }

    boolean covers(WantedLine line) {
        return shortOf(line).isEmpty();
    }

    boolean isUsedUpBy(WantedLine line) {
        return covers(line) && line.quantity() == total(units);
    }

    /**
     * Returns how many units each location gives to a line that is covered. What names no location comes from the first
     * that has enough, and is split among them in their order only if none has.
     */
    SortedMap<String, Long> allocate(WantedLine line) {
        SortedMap<String, Long> allocation = line.named();
        SortedMap<String, Long> left = without(allocation);
        long wanted = line.anywhere();
        for (String location : sources(left, wanted)) {
            long taken = endless ? wanted : Math.min(wanted, left.getOrDefault(location, 0L));
            if (taken > 0) {
                allocation.merge(location, taken, Long::sum);
                wanted -= taken;
            }
        }
        return allocation;
    }

    private Set<String> sources(SortedMap<String, Long> left, long wanted) {
        for (Map.Entry<String, Long> location : left.entrySet()) {
            if (location.getValue() >= wanted) {
                return Set.of(location.getKey());
            }
        }
        return endless ? Set.of(Location.DEFAULT) : left.keySet();
    }

    private SortedMap<String, Long> without(Map<String, Long> taken) {
        SortedMap<String, Long> left = new TreeMap<>(units);
        left.replaceAll((location, count) -> Math.max(0, count - taken.getOrDefault(location, 0L)));
        return left;
    }

    private static long total(Map<String, Long> units) {
        return units.values().stream().mapToLong(Long::longValue).sum();
    }
}
