package shop.catalog.product.transfer.format;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Header;
import shop.catalog.product.transfer.csv.Row;

/** The catalog's own file: a column per field, named as in the API, with JSON for attributes and lists. */
public final class CatalogFormat implements Format {

    public static final String ON_HAND = "onHand";
    public static final String TRACKED = "tracked";
    public static final String CATEGORY_PATH = "categoryPath";

    private static final String[] QUANTITY = {ON_HAND, "stock", "quantity"};

    private final Map<Field, Column> columns;
    private final Column onHand;
    private final Column tracked;
    private final Column categoryPath;
    private final JsonCells json;

    CatalogFormat(Header header, ObjectMapper mapper) {
        columns = Maps.toMap(List.of(Field.values()), field -> header.column(field.property()));
        onHand = header.column(QUANTITY);
        tracked = header.column(TRACKED);
        categoryPath = header.column(CATEGORY_PATH);
        json = new JsonCells(mapper);
    }

    static boolean recognises(Header header) {
        return header.hasAny(Field.SKU.property())
                && (header.hasAny(QUANTITY)
                        || header.hasAny(TRACKED)
                        || Arrays.stream(Field.values())
                                .anyMatch(field -> field != Field.SKU && header.hasAny(field.property())));
    }

    @Override
    public String name() {
        return "catalog";
    }

    @Override
    public Column source(Field field) {
        return Objects.requireNonNull(columns.get(field));
    }

    @Override
    public Column quantity() {
        return onHand;
    }

    @Override
    public boolean hasStock() {
        return onHand.present() || tracked.present();
    }

    @Override
    public Matching matching() {
        return Matching.SKU;
    }

    @Override
    public Entry read(Row row) {
        var details = new Entry.Details(
                row.text(source(Field.NAME)),
                row.text(source(Field.DESCRIPTION)),
                row.text(source(Field.CATEGORY)),
                row.text(source(Field.BRAND)),
                row.text(source(Field.GROUP)),
                json.map(row, source(Field.ATTRIBUTES)),
                json.list(row, source(Field.TAGS)),
                json.list(row, source(Field.IMAGES)),
                row.flag(source(Field.PUBLISHED)));
        var prices = new Entry.Prices(
                row.price(source(Field.PRICE)),
                row.price(source(Field.COMPARE_AT_PRICE)),
                row.text(source(Field.CURRENCY)));
        return new Entry(
                row.text(source(Field.SKU)),
                null,
                null,
                null,
                details,
                prices,
                stock(row),
                Entry.Family.NONE,
                Set.of());
    }

    @Override
    public @Nullable Map<String, String> categoryPath(Row row) {
        return json.map(row, categoryPath);
    }

    private Entry.Stock stock(Row row) {
        Long quantity = row.integer(onHand);
        if (quantity != null && quantity < 0) {
            row.reject(onHand, "must not be negative");
        }
        return Entry.Stock.of(quantity, row.flag(tracked));
    }
}
