package shop.catalog.product.search.index;

import cacheguard.UnavailableException;
import cacheguard.async.Futures;
import cacheguard.database.DatabaseGuard;
import cacheguard.database.Jdbc;
import cacheguard.database.Lane;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.primitives.Longs;
import io.agroal.api.AgroalDataSource;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import shop.catalog.dictionary.Dictionary;
import shop.catalog.product.search.index.IndexedProduct.Revision;

/** Reads what the index holds, in short statements, for one thread. Each blocks, and fails with {@link UnavailableException}. */
@Singleton
class IndexRepository {

    private static final int MAX_BATCH = 1000;
    private static final TypeReference<Map<String, String>> ATTRIBUTES = new TypeReference<>() {};
    private static final String REVISION = """
            wanted.id, p.xmin::text::bigint, p.category,
            coalesce((select on_hand > reserved or not tracked from stock where product_id = wanted.id), false) as in_stock""";

    /** A row for each id, in their order, until the rows before it have 4 MiB. */
    private static final String PRODUCTS = """
            select * from (
                select %s, version, sku, name, price, description, brand, group_code, attributes::text, tags, published,
                    size, sum(size) over (order by number rows between unbounded preceding and 1 preceding) as before
                from unnest(?::bigint[]) with ordinality wanted (id, number)
                left join lateral (
                    select xmin, *, 400 + json_size(name) + json_size(description) + json_size(attributes)
                        + json_size(tags) + json_size(images) as size
                    from product where id = wanted.id offset 0) p on true
                order by number) found
            where coalesce(before, 0) < 4194304""".formatted(REVISION);

    private static final String REVISIONS =
            "select %s from product p, lateral (select p.id) wanted where p.id <= ? order by p.id desc limit ?"
                    .formatted(REVISION);

    private final Jdbc jdbc;
    private final DatabaseGuard database;
    private final ObjectMapper json;

    /** Follows the size of the rows, since the database measures all that are asked for. */
    private int batch = MAX_BATCH;

    IndexRepository(AgroalDataSource pool, DatabaseGuard database, ObjectMapper json) {
        this.jdbc = new Jdbc(pool);
        this.database = database;
        this.json = json;
    }

    /** Reads the first of these products, and as many more as fit in memory. One that has gone is empty. */
    List<Optional<IndexedProduct>> products(List<Long> ids) {
        long[] asked = Longs.toArray(ids.subList(0, Math.min(ids.size(), batch)));
        int usual = batch;
        // In case these are so large that the statement times out.
        batch = Math.max(1, batch / 4);
        List<Optional<IndexedProduct>> rows = list(
                PRODUCTS, row -> row.getString("sku") == null ? Optional.empty() : Optional.of(product(row)), (Object)
                        asked);
        batch = rows.size() < asked.length ? rows.size() : Math.min(2 * usual, MAX_BATCH);
        return rows;
    }

    /** Walks down from this id. */
    List<Revision> revisions(long highestId, int limit) {
        return list(REVISIONS, IndexRepository::revision, highestId, limit);
    }

    CategoryTree categories() {
        return new CategoryTree(list(
                "select code, label, parent from dictionary_entry where dictionary = 'categories'",
                row -> new Dictionary.Entry(row.getString(1), row.getString(2), row.getString(3))));
    }

    private static Revision revision(ResultSet row) throws SQLException {
        return new Revision(row.getLong(1), row.getLong(2), row.getBoolean(4), row.getString(3));
    }

    private IndexedProduct product(ResultSet row) throws SQLException {
        try {
            return new IndexedProduct(
                    revision(row),
                    row.getLong("version"),
                    row.getString("sku"),
                    row.getString("name"),
                    row.getBigDecimal("price"),
                    row.getString("description"),
                    row.getString("brand"),
                    row.getString("group_code"),
                    json.readValue(row.getString("attributes"), ATTRIBUTES),
                    List.of((String[]) row.getArray("tags").getArray()),
                    row.getBoolean("published"),
                    row.getLong("size"));
        } catch (JsonProcessingException e) {
            throw new SQLException(e);
        }
    }

    private <T> List<T> list(String sql, Jdbc.Row<T> reader, Object... arguments) {
        try {
            return database.submit(Lane.SEARCH, () -> jdbc.list(sql, reader, arguments))
                    .join();
        } catch (CompletionException e) {
            throw new UnavailableException(String.valueOf(Futures.cause(e).getMessage()), e);
        }
    }
}
