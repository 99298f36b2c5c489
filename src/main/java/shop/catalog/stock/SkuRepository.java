package shop.catalog.stock;

import cacheguard.database.Jdbc;
import com.google.common.collect.Maps;
import jakarta.inject.Singleton;
import java.util.Map;

/** Finds the products that reservation lines and bulk items name by SKU. */
@Singleton
public record SkuRepository(Jdbc jdbc) {

    public record Match(String sku, long id, boolean published) {}

    public Map<String, Match> find(String[] skus) {
        return Maps.uniqueIndex(
                jdbc.list(
                        "select sku, id, published from product join (select distinct unnest(?)) asked (sku) using (sku)",
                        row -> new Match(row.getString(1), row.getLong(2), row.getBoolean(3)),
                        (Object) skus),
                Match::sku);
    }
}
