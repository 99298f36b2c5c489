package shop.catalog.product.bulk;

import cacheguard.database.Jdbc;
import cacheguard.http.json.JsonItem;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shop.catalog.bulk.Step;
import shop.catalog.product.ProductRepository;
import shop.catalog.product.ProductRequest;

/** Finds and locks the products of one step. */
@Singleton
record ProductBulkRepository(Jdbc jdbc, ProductRepository products) {

    /**
     * The SKUs that exist, each in one of the three.
     *
     * @param unread the last ones asked for, once those before them are too large to read more
     */
    record Found(Map<String, ProductRequest> products, Set<String> unread, Set<String> lockedByOthers) {

        /** Returns null for an item without a SKU. */
        @Nullable
        String skuOf(JsonItem item) {
            String sku = item.label();
            return sku == null ? null : Step.meant(sku, this::has);
        }

        private boolean has(String sku) {
            return products.containsKey(sku) || unread.contains(sku) || lockedByOthers.contains(sku);
        }
    }

    private static final String NAMED = "from product join unnest(?) with ordinality asked (sku, place) using (sku)";

    /**
     * Locks in the order of the ids, and in the mode that reservations can share. It also sets how long this transaction
     * waits for any lock: well below the second after which PostgreSQL would end one side of a deadlock.
     */
    Found lock(String[] skus, boolean patient) {
        jdbc.one("select set_config('lock_timeout', ?, true)", row -> true, patient ? "250ms" : "1ms");
        Map<Long, String> ours = new LinkedHashMap<>();
        jdbc.list(
                        "select id, sku from (select id, sku, place %s order by id for no key update of product %s) locked order by place"
                                .formatted(NAMED, patient ? "" : "skip locked"),
                        row -> Map.entry(row.getLong(1), row.getString(2)),
                        (Object) skus)
                .forEach(row -> ours.put(row.getKey(), row.getValue()));
        Set<String> unread = new HashSet<>(ours.values());
        Set<String> lockedByOthers = new HashSet<>();
        if (!patient) {
            lockedByOthers.addAll(jdbc.list("select sku " + NAMED, row -> row.getString(1), (Object) skus));
            lockedByOthers.removeAll(unread);
        }
        Map<String, ProductRequest> read = new HashMap<>();
        products.firstOf(List.copyOf(ours.keySet()))
                .items()
                .forEach(product -> read.put(product.sku(), product.toRequest()));
        unread.removeAll(read.keySet());
        return new Found(read, unread, lockedByOthers);
    }

    boolean isCategory(String code) {
        return jdbc.one(
                "select exists (select from dictionary_entry where dictionary = 'categories' and code = ?)",
                row -> row.getBoolean(1),
                code);
    }
}
