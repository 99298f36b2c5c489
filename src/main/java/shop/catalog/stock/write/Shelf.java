package shop.catalog.stock.write;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import shop.catalog.stock.Location;
import shop.catalog.stock.LocationLevel;
import shop.catalog.stock.StockLevel;

/**
 * A product's locked stock, as the writes of one transaction have left it so far. It follows what the database's
 * triggers do, so that each write is decided without a query, and the constraints have the last word.
 */
public final class Shelf {

    /** What one unit costs, and whether only a sale makes it so. */
    public record UnitPrice(BigDecimal amount, String currency, boolean onSale) {
        public boolean costsAs(UnitPrice other) {
            return amount.compareTo(other.amount) == 0 && currency.equals(other.currency);
        }
    }

    private final long productId;
    private final boolean published;
    private final List<UnitPrice> prices;
    private final SortedMap<String, LocationLevel> locations = new TreeMap<>();
    private boolean tracked;
    private boolean moved;

    /** The price in the product's own currency comes first. */
    Shelf(long productId, boolean published, boolean tracked, List<LocationLevel> levels, List<UnitPrice> prices) {
        this.productId = productId;
        this.published = published;
        this.tracked = tracked;
        this.prices = prices;
        levels.forEach(level -> locations.put(level.location(), level));
    }

    public long productId() {
        return productId;
    }

    public boolean published() {
        return published;
    }

    public boolean tracked() {
        return tracked;
    }

    /** In the order of their codes. */
    public Collection<LocationLevel> locations() {
        return locations.values();
    }

    public StockLevel level() {
        return StockLevel.of(productId, tracked, locations());
    }

    /** Returns the current price, in the product's own currency unless another is named. */
    public Optional<UnitPrice> price(@Nullable String currency) {
        for (UnitPrice price : prices) {
            if (currency == null || price.currency().equals(currency)) {
                return Optional.of(price);
            }
        }
        return Optional.empty();
    }

    public void set(String location, long onHand, boolean tracked) {
        this.tracked = tracked;
        put(location, onHand, at(location).reserved());
    }

    public void hold(String location, long quantity) {
        shift(location, 0, quantity);
    }

    public void free(String location, long quantity) {
        shift(location, 0, -quantity);
    }

    public void sell(String location, long quantity) {
        shift(location, -quantity, -quantity);
    }

    /** Returns where units that were sold from a location go back to: there, unless it has been deleted. */
    public LocationLevel homeOf(String location) {
        return at(has(location) ? location : Location.DEFAULT);
    }

    public void takeBack(String location, long quantity) {
        shift(homeOf(location).location(), quantity, 0);
    }

    boolean has(String location) {
        return locations.containsKey(location);
    }

    /** Returns zeros where the product has never been stocked. */
    public LocationLevel at(String location) {
        return requireNonNullElse(locations.get(location), LocationLevel.of(location, 0, 0));
    }

    boolean moved() {
        return moved;
    }

    private void shift(String location, long units, long held) {
        LocationLevel level = at(location);
        put(location, level.onHand() + (tracked ? units : 0), level.reserved() + held);
    }

    private void put(String location, long onHand, long reserved) {
        locations.put(location, LocationLevel.of(location, onHand, reserved));
        moved = true;
    }
}
