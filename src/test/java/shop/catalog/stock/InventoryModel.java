package shop.catalog.stock;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.Shop.Line;

/** The rules of docs/inventory.md, in maps. Each call returns whether the service must allow it. */
final class InventoryModel {

    record Place(long product, String location) {}

    static final class Hold {
        final String id;
        final Map<Place, Long> returned = new HashMap<>();
        Map<Place, Long> units;
        String status = "held";

        Hold(String id, Map<Place, Long> units) {
            this.id = id;
            this.units = units;
        }

        boolean is(String state) {
            return status.equals(state);
        }

        long returned(long product) {
            return returned.entrySet().stream()
                    .filter(entry -> entry.getKey().product() == product)
                    .mapToLong(Map.Entry::getValue)
                    .sum();
        }

        String allocations(long product) {
            return units.entrySet().stream()
                    .filter(entry -> entry.getKey().product() == product)
                    .map(entry -> entry.getKey().location() + "=" + entry.getValue())
                    .collect(joining(","));
        }
    }

    private static final Comparator<Place> ORDER =
            Comparator.comparingLong(Place::product).thenComparing(Place::location);

    /** Newest first. */
    final List<Hold> holds = new ArrayList<>();

    private final List<String> locations;
    private final Map<Place, Long> onHand = new HashMap<>();
    private final Set<Long> untracked = new HashSet<>();

    InventoryModel(List<String> locationsInOrder) {
        this.locations = locationsInOrder;
    }

    long onHand(Place place) {
        return count(onHand, place);
    }

    long reserved(Place place) {
        return holds.stream()
                .filter(hold -> hold.is("held"))
                .mapToLong(hold -> count(hold.units, place))
                .sum();
    }

    boolean set(long product, @Nullable String location, long count, boolean tracked) {
        long stocked = places(product).stream()
                .filter(place -> onHand(place) + reserved(place) > 0)
                .count();
        return (location != null || stocked < 2) && put(place(product, location), count, tracked);
    }

    boolean adjust(long product, @Nullable String location, long delta) {
        Place place = place(product, location);
        return put(place, onHand(place) + delta, !untracked.contains(product));
    }

    boolean transfer(long product, String from, String to, long quantity) {
        return available(new Place(product, from)) >= quantity
                && adjust(product, from, -quantity)
                && adjust(product, to, quantity);
    }

    /** Returns what a hold that has these units would have with these lines, or null if they cannot be served. */
    @Nullable
    Map<Place, Long> serve(Line[] lines, Map<Place, Long> own) {
        Map<Place, Long> units = new TreeMap<>(ORDER);
        for (long product : Stream.of(lines).map(Line::productId).collect(toSet())) {
            Line[] its =
                    Stream.of(lines).filter(line -> line.productId() == product).toArray(Line[]::new);
            Map<Place, Long> served = take(its, place -> count(own, place), false);
            if (served == null) {
                served = take(its, place -> count(own, place) + available(place), untracked.contains(product));
            }
            if (served == null) {
                return null;
            }
            units.putAll(served);
        }
        return units;
    }

    boolean change(Hold hold, Line[] lines) {
        Map<Place, Long> units = hold.is("held") ? serve(lines, hold.units) : null;
        if (units != null) {
            hold.units = units;
        }
        return units != null;
    }

    boolean confirm(Hold hold) {
        if (hold.is("held")) {
            hold.units.forEach((place, quantity) -> moveIfTracked(place, -quantity));
        }
        return end(hold, "confirmed");
    }

    boolean confirm(Hold hold, Line[] lines) {
        Map<Place, Long> sold = take(lines, place -> count(hold.units, place), false);
        if (sold != null && hold.is("held")) {
            hold.units = sold;
        }
        return hold.units.equals(sold) && confirm(hold);
    }

    boolean end(Hold hold, String status) {
        if (hold.is("held")) {
            hold.status = status;
        }
        return hold.is(status);
    }

    boolean takeBack(Hold hold, Line[] lines) {
        Map<Place, Long> back = take(lines, place -> count(hold.units, place) - count(hold.returned, place), false);
        if (back == null || !hold.is("confirmed")) {
            return false;
        }
        back.forEach((place, quantity) -> {
            hold.returned.merge(place, quantity, Long::sum);
            moveIfTracked(place, quantity);
        });
        return true;
    }

    /** Serves the lines that name a location, and then each product's rest, unit by unit. */
    private @Nullable Map<Place, Long> take(Line[] lines, ToLongFunction<Place> supply, boolean endless) {
        Map<Place, Long> taken = new TreeMap<>(ORDER);
        Map<Long, Long> rest = new HashMap<>();
        for (Line line : lines) {
            if (line.location() == null) {
                rest.merge(line.productId(), line.quantity(), Long::sum);
            } else {
                taken.merge(place(line.productId(), line.location()), line.quantity(), Long::sum);
            }
        }
        ToLongFunction<Place> left = place -> supply.applyAsLong(place) - count(taken, place);
        rest.forEach((product, quantity) -> {
            Optional<Place> whole = first(product, left, quantity);
            for (int unit = 0; unit < quantity; unit++) {
                Optional<Place> source = whole.isPresent() || endless ? whole : first(product, left, 1);
                taken.merge(source.orElse(place(product, null)), 1L, Long::sum);
            }
        });
        return endless || taken.keySet().stream().allMatch(place -> left.applyAsLong(place) >= 0) ? taken : null;
    }

    private Optional<Place> first(long product, ToLongFunction<Place> left, long wanted) {
        return places(product).stream()
                .filter(place -> left.applyAsLong(place) >= wanted)
                .findFirst();
    }

    private boolean put(Place changed, long count, boolean tracked) {
        boolean covered = places(changed.product()).stream()
                .allMatch(place -> (place.equals(changed) ? count : onHand(place)) >= (tracked ? reserved(place) : 0));
        if (covered) {
            onHand.put(changed, count);
            untracked.remove(changed.product());
            if (!tracked) {
                untracked.add(changed.product());
            }
        }
        return covered;
    }

    private void moveIfTracked(Place place, long delta) {
        if (!untracked.contains(place.product())) {
            onHand.merge(place, delta, Long::sum);
        }
    }

    private long available(Place place) {
        return Math.max(0, onHand(place) - reserved(place));
    }

    private List<Place> places(long product) {
        return locations.stream().map(location -> new Place(product, location)).toList();
    }

    private static Place place(long product, @Nullable String location) {
        return new Place(product, location == null ? "default" : location);
    }

    private static long count(Map<Place, Long> counts, Place place) {
        return counts.getOrDefault(place, 0L);
    }
}
