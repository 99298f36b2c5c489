package shop.catalog.stock.bulk;

import static java.util.stream.Collectors.toMap;

import cacheguard.database.Jdbc;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import shop.catalog.stock.StockChange;

/** The two statements of a step. */
@Singleton
record StockBulkRepository(Jdbc jdbc) {

    record Row(long productId, StockChange change) {}

    Map<String, Long> idsOf(String[] skus) {
        return jdbc
                .list(
                        "select sku, id from product join unnest(?) asked (sku) using (sku)",
                        row -> Map.entry(row.getString(1), row.getLong(2)),
                        (Object) skus)
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    /** Each change becomes a movement of its own, with its own reason. */
    void setEach(List<Row> rows) {
        jdbc.one(
                "select stock_set_each(?, ?, ?, ?)",
                result -> true,
                rows.stream().map(Row::productId).toArray(Long[]::new),
                rows.stream().map(row -> row.change().onHand()).toArray(Long[]::new),
                rows.stream().map(row -> row.change().tracked()).toArray(Boolean[]::new),
                rows.stream().map(row -> row.change().reason()).toArray(String[]::new));
    }
}
