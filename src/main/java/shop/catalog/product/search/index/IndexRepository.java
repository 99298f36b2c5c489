package shop.catalog.product.search.index;

import static java.util.concurrent.CompletableFuture.completedFuture;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Jdbc;
import cacheguard.database.Lane;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.common.primitives.Longs;
import io.agroal.api.AgroalDataSource;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import shop.catalog.dictionary.Dictionary;
import shop.catalog.product.search.index.IndexedProduct.Revision;
import shop.catalog.stock.Location;

/** Reads what the index holds, in short statements, for one thread. Each blocks, and fails with {@link UnavailableException}. */
@Singleton
class IndexRepository {

    interface Visitor<T> {
        void visit(long id, @Nullable T row) throws IOException;
    }

    private static final int MAX_BATCH = 500;

    /** The checksum is made in the database, so that a new price or a sale moves no text. */
    private static final String REVISION = """
            p.id, p.category, p.currency, p.version, p.published,
            hash_record_extended(row(p.sku, p.name, p.description, p.category, p.brand, p.group_code,
                p.attributes::text, p.tags, p.published, json_size(p.images)), 0) as checksum,
            current_price(p) as price,
            case when p.prices <> '{}' then (select json_object_agg(key, price_now(value)) from jsonb_each(p.prices))::text end as prices,
            p.sale_price is not null or p.prices <> '{}' and jsonb_path_exists(p.prices, '$.*.sale') as has_sale,
            not s.tracked as untracked, s.on_hand > s.reserved as at_default,
            (select array_agg(location order by location) from stock_location
             where product_id = p.id and on_hand > reserved) as other_locations""";

    /** A row for each id, in their order. */
    private static final String WANTED = """
            unnest(?::bigint[]) with ordinality wanted (id, number)
            left join lateral (select %s from product p left join stock s on s.product_id = p.id
                               where p.id = wanted.id offset 0) found on true
            order by number""";

    private static final String REVISIONS = "select found.* from " + WANTED.formatted(REVISION);

    /** Ends where the rows before have 4 MiB. */
    private static final String PRODUCTS = """
            select * from (
                select found.*, sum(size) over (order by number rows between unbounded preceding and 1 preceding) as before
                from %s) numbered
            where coalesce(before, 0) < 4194304""".formatted(WANTED.formatted(REVISION + """
            , sku, name, description, brand, group_code, attributes::text, tags,
            400 + json_size(name) + json_size(description) + json_size(attributes) + json_size(tags)
                + json_size(images) + 2 * json_size(p.prices) as size"""));

    /** Neighbours in a category become neighbours in memory, which a list reads much faster. */
    private static final String IDS = """
            select id from (select id, category from product where id <= ? order by id desc limit ?) newest
            order by category collate "C", id desc""";

    private final Jdbc jdbc;
    private final DatabaseGuard database;
    private final ObjectReader attributes;
    private final ObjectReader prices;

    /** Follows the size of the rows, since the database measures all that are asked for. */
    private int batch = MAX_BATCH;

    IndexRepository(AgroalDataSource pool, DatabaseGuard database, ObjectMapper json) {
        this.jdbc = new Jdbc(pool);
        this.database = database;
        this.attributes = json.readerFor(new TypeReference<Map<String, String>>() {});
        this.prices = json.readerFor(new TypeReference<Map<String, BigDecimal>>() {});
    }

    /** Walks down from this id. */
    List<Long> ids(long highestId, int limit) {
        return await(list(IDS, row -> row.getLong(1), highestId, limit));
    }

    /** Gives each id to the visitor, with null for a product that has gone. */
    void revisions(List<Long> ids, Visitor<Revision> visitor) throws IOException {
        visit(REVISIONS, this::revision, ids, visitor);
    }

    /** Likewise. */
    void products(List<Long> ids, Visitor<IndexedProduct> visitor) throws IOException {
        visit(PRODUCTS, this::product, ids, visitor);
    }

    CategoryTree categories() {
        return new CategoryTree(await(list(
                "select code, label, parent from dictionary_entry where dictionary = 'categories'",
                row -> new Dictionary.Entry(row.getString(1), row.getString(2), row.getString(3)))));
    }

    /** The database reads the next batch while the visitor has this one. */
    private <T> void visit(String sql, Jdbc.Row<T> reader, List<Long> ids, Visitor<T> visitor) throws IOException {
        CompletableFuture<List<Optional<T>>> next = nextBatch(sql, reader, ids);
        int done = 0;
        while (done < ids.size()) {
            int usual = batch;
            // In case these are so large that the statement times out.
            batch = Math.max(1, batch / 4);
            List<Optional<T>> rows = await(next);
            batch = rows.size() < Math.min(usual, ids.size() - done) ? rows.size() : Math.min(2 * usual, MAX_BATCH);
            next = nextBatch(sql, reader, ids.subList(done + rows.size(), ids.size()));
            for (Optional<T> row : rows) {
                visitor.visit(ids.get(done++), row.orElse(null));
            }
        }
    }

    private <T> CompletableFuture<List<Optional<T>>> nextBatch(String sql, Jdbc.Row<T> reader, List<Long> ids) {
        Object asked = Longs.toArray(ids.subList(0, Math.min(ids.size(), batch)));
        return ids.isEmpty()
                ? completedFuture(List.of())
                : list(sql, row -> row.getLong("id") == 0 ? Optional.empty() : Optional.of(reader.read(row)), asked);
    }

    private Revision revision(ResultSet row) throws SQLException {
        String json = row.getString("prices");
        SortedMap<String, BigDecimal> others = json == null
                ? Collections.emptySortedMap()
                : new TreeMap<>(IndexRepository.<BigDecimal>parse(json, prices));
        List<String> inStockAt = new ArrayList<>(texts(row.getArray("other_locations")));
        if (row.getBoolean("at_default")) {
            inStockAt.add(Location.DEFAULT);
        }
        int flags = (row.getBoolean("published") ? Offer.PUBLISHED : 0)
                | (row.getBoolean("has_sale") ? Offer.HAS_SALE : 0)
                | (row.getBoolean("untracked") ? Offer.EVERYWHERE : 0);
        return new Revision(
                row.getLong("id"),
                row.getLong("checksum"),
                row.getString("category"),
                IndexedProduct.currencies(row.getString("currency"), others),
                Offer.of(row.getLong("version"), flags, row.getBigDecimal("price"), others, inStockAt));
    }

    private IndexedProduct product(ResultSet row) throws SQLException {
        return new IndexedProduct(
                revision(row),
                row.getString("sku"),
                row.getString("name"),
                row.getString("description"),
                row.getString("brand"),
                row.getString("group_code"),
                parse(row.getString("attributes"), attributes),
                texts(row.getArray("tags")),
                row.getBoolean("published"),
                row.getLong("size"));
    }

    private static <V> Map<String, V> parse(String json, ObjectReader reader) throws SQLException {
        try {
            return reader.readValue(json);
        } catch (JsonProcessingException e) {
            throw new SQLException(e);
        }
    }

    private static List<String> texts(@Nullable Array array) throws SQLException {
        return array == null ? List.of() : List.of((String[]) array.getArray());
    }

    private <T> CompletableFuture<List<T>> list(String sql, Jdbc.Row<T> reader, Object... arguments) {
        return database.submit(Lane.SEARCH, () -> jdbc.list(sql, reader, arguments));
    }

    private static <T> T await(CompletableFuture<T> rows) {
        try {
            return rows.join();
        } catch (CompletionException e) {
            throw new UnavailableException(String.valueOf(Futures.cause(e).getMessage()), e);
        }
    }
}
