package shop.catalog.stock;

import cacheguard.database.Jdbc;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import jakarta.inject.Singleton;
import java.util.List;

/** Reads the view {@code stock_level}. */
@Singleton
record StockRepository(Jdbc jdbc) {

    private record Row(long productId, boolean tracked, LocationLevel level) {}

    private static final List<LocationLevel> NEVER_STOCKED = List.of(LocationLevel.of(Location.DEFAULT, 0, 0));

    /** Returns a level for each product, in the order asked, with zeros where there is no row. */
    List<StockLevel> levels(List<Long> productIds) {
        ListMultimap<Long, Row> stored = Multimaps.index(
                jdbc.list(
                        "select product_id, tracked, location, on_hand, reserved from stock_level where product_id = any (?)",
                        row -> new Row(
                                row.getLong(1),
                                row.getBoolean(2),
                                LocationLevel.of(row.getString(3), row.getLong(4), row.getLong(5))),
                        (Object) productIds.toArray(Long[]::new)),
                Row::productId);
        return productIds.stream().map(id -> level(id, stored.get(id))).toList();
    }

    private static StockLevel level(long productId, List<Row> rows) {
        return rows.isEmpty()
                ? StockLevel.of(productId, true, NEVER_STOCKED)
                : StockLevel.of(productId, rows.get(0).tracked(), Lists.transform(rows, Row::level));
    }
}
