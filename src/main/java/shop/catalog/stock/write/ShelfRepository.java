package shop.catalog.stock.write;

import cacheguard.database.Jdbc;
import jakarta.inject.Singleton;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.Money;
import shop.catalog.stock.Location;
import shop.catalog.stock.LocationLevel;
import shop.catalog.stock.StockChange;

/** Takes the row locks that make instances take turns at a product's stock, and writes the locked rows. */
@Singleton
record ShelfRepository(Jdbc jdbc) {

    /**
     * The outcome for one product: its shelf, or else who has locked it.
     *
     * @param time when the statement began, which is also the moment that its prices are for
     */
    record Attempt(
            long productId, @Nullable Shelf shelf, @Nullable String holder, Instant time) {}

    /** Leaves out products that do not exist, and those never stocked unless they are among {@code stocking}. */
    List<Attempt> tryLock(Set<Long> products, Set<Long> stocking, Set<Long> awaited) {
        return jdbc.list(
                "select *, statement_timestamp() as time from stock_try_lock(?, ?, ?)",
                row -> {
                    String holder = row.getString("holder");
                    return new Attempt(row.getLong("id"), holder == null ? shelf(row) : null, holder, time(row));
                },
                products.toArray(Long[]::new),
                stocking.toArray(Long[]::new),
                awaited.toArray(Long[]::new));
    }

    Instant now() {
        return jdbc.one("select statement_timestamp() as time", ShelfRepository::time);
    }

    /** Tells whether a location exists, and keeps it from being deleted. Throws {@link LockedException} if it is being. */
    boolean pinLocation(String code) {
        List<Boolean> pinned = jdbc.list("""
                select exists (select from dictionary_entry same
                               where (same.dictionary, same.code) = (entry.dictionary, entry.code)
                               for key share skip locked)
                from dictionary_entry entry where dictionary = ? and code = ?""", row -> row.getBoolean(1), Location.DICTIONARY, code);
        if (pinned.contains(false)) {
            throw new LockedException();
        }
        return !pinned.isEmpty();
    }

    /** Each change becomes a movement of its own, with its own reason. */
    void setEach(List<StockChange> changes, @Nullable String actor) {
        jdbc.one(
                "select stock_set_each(?, ?, ?, ?, ?, ?)",
                result -> true,
                changes.stream().map(StockChange::productId).toArray(Long[]::new),
                changes.stream().map(StockChange::location).toArray(String[]::new),
                changes.stream().map(StockChange::onHand).toArray(Long[]::new),
                changes.stream().map(StockChange::tracked).toArray(Boolean[]::new),
                changes.stream().map(StockChange::reason).toArray(String[]::new),
                actor);
    }

    private static Shelf shelf(ResultSet row) throws SQLException {
        return new Shelf(
                row.getLong("id"), row.getBoolean("published"), row.getBoolean("tracked"), levels(row), prices(row));
    }

    private static List<LocationLevel> levels(ResultSet row) throws SQLException {
        List<LocationLevel> levels = new ArrayList<>();
        levels.add(LocationLevel.of(Location.DEFAULT, row.getLong("on_hand"), row.getLong("reserved")));
        Array others = row.getArray("locations");
        if (others != null) {
            String[] codes = (String[]) others.getArray();
            Long[] onHand = (Long[]) row.getArray("on_hand_there").getArray();
            Long[] reserved = (Long[]) row.getArray("reserved_there").getArray();
            for (int i = 0; i < codes.length; i++) {
                levels.add(LocationLevel.of(codes[i], onHand[i], reserved[i]));
            }
        }
        return levels;
    }

    private static List<Shelf.UnitPrice> prices(ResultSet row) throws SQLException {
        String[] currencies = (String[]) row.getArray("currencies").getArray();
        BigDecimal[] amounts = (BigDecimal[]) row.getArray("current_prices").getArray();
        Boolean[] onSale = (Boolean[]) row.getArray("on_sale").getArray();
        return IntStream.range(0, currencies.length)
                .mapToObj(
                        i -> new Shelf.UnitPrice(Money.normalize(amounts[i], currencies[i]), currencies[i], onSale[i]))
                .toList();
    }

    private static Instant time(ResultSet row) throws SQLException {
        return row.getObject("time", OffsetDateTime.class).toInstant();
    }
}
