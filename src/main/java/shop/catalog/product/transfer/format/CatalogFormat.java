package shop.catalog.product.transfer.format;

import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Dates;
import shop.catalog.product.transfer.csv.Header;
import shop.catalog.product.transfer.csv.Row;
import shop.catalog.stock.Location;

/** The catalog's own file: a column per field, named as in the API, with JSON for attributes and lists. */
public final class CatalogFormat implements Format {

    public static final String ON_HAND = "onHand";
    public static final String TRACKED = "tracked";
    public static final String CATEGORY_PATH = "categoryPath";
    public static final String LOCATIONS = "locations";

    private static final String[] QUANTITY = {ON_HAND, "stock", "quantity"};

    private final Map<Field, Column> columns;
    private final Column onHand;
    private final Column tracked;
    private final Column categoryPath;
    private final Column locations;
    private final Column location;
    private final JsonCells json;
    private final Dates dates;

    CatalogFormat(Header header, JsonCells json, Dates dates) {
        columns = Maps.toMap(List.of(Field.values()), field -> header.column(field.property()));
        onHand = header.column(QUANTITY);
        tracked = header.column(TRACKED);
        categoryPath = header.column(CATEGORY_PATH);
        locations = header.column(LOCATIONS);
        location = onHand.present() && !locations.present() ? header.column("location") : Column.absent("location");
        this.json = json;
        this.dates = dates;
    }

    static boolean recognises(Header header) {
        return header.hasAny(Field.SKU.property())
                && (header.hasAny(QUANTITY)
                        || header.hasAny(TRACKED, LOCATIONS)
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
        return onHand.or(locations);
    }

    @Override
    public boolean hasStock() {
        return quantity().present() || tracked.present();
    }

    // Only in a stock list, since two rows of a product could disagree about anything else.
    @Override
    public boolean hasRowPerLocation() {
        return location.present()
                && Arrays.stream(Field.values())
                        .noneMatch(field -> field != Field.SKU
                                && field != Field.NAME
                                && source(field).present());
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
                row.text(source(Field.CURRENCY)),
                new Entry.Sale(
                        row.price(source(Field.SALE_PRICE)),
                        dates.start(row, source(Field.SALE_STARTS_AT)),
                        dates.end(row, source(Field.SALE_ENDS_AT))),
                json.prices(row, source(Field.PRICES)));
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
        if (location.present()) {
            var count = new Entry.Count(Location.orDefault(row.text(location)), quantity, location);
            return Entry.Stock.at(List.of(count), Entry.Unknown.REFUSED, row.flag(tracked));
        }
        Map<String, Long> units = json.counts(row, locations);
        if (units == null) {
            return Entry.Stock.of(quantity, row.flag(tracked));
        }
        long total = units.values().stream().mapToLong(Long::longValue).sum();
        if (quantity != null && quantity != Math.min(total, Row.MAX_INTEGER)) {
            row.reject(onHand, "is not the sum of the row's locations, which is " + total + "; correct or clear it");
        }
        List<Entry.Count> counts = units.entrySet().stream()
                .map(place -> new Entry.Count(place.getKey(), place.getValue(), locations))
                .toList();
        return Entry.Stock.at(
                counts.isEmpty() ? List.of(new Entry.Count(Location.DEFAULT, 0L, locations)) : counts,
                Entry.Unknown.NEW_CODE,
                row.flag(tracked));
    }
}
