package shop.catalog.product.transfer.format;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Header;
import shop.catalog.product.transfer.csv.Row;
import shop.catalog.stock.Location;

/**
 * Shopify's inventory file, which sets stock and nothing else. It has a row for each variant and location, or a row
 * for each variant with a column for each location.
 */
final class ShopifyInventoryFormat implements Format {

    private static final String LOCATION = "Location";
    private static final String[] AVAILABLE = {"Available", "Available (not editable)"};
    private static final Set<String> CUSTOMS = Set.of("HS Code", "COO");

    private static final Set<String> NO_LOCATIONS =
            Set.of("HS Code", "COO", "Barcode", "Bin name", "On hand", "On hand (current)", "On hand (new)");

    private final ShopifyVariants variants;
    private final Column location;
    private final boolean columnPerLocation;
    private final List<Column> quantities;

    ShopifyInventoryFormat(Header header) {
        variants = new ShopifyVariants(header);
        location = header.column(LOCATION);
        List<Column> locations = header.unreadExcept(NO_LOCATIONS);
        columnPerLocation = !location.present() && !header.hasAny(AVAILABLE) && !locations.isEmpty();
        quantities =
                columnPerLocation ? locations.stream().map(header::claim).toList() : List.of(header.column(AVAILABLE));
    }

    static boolean recognises(Header header) {
        boolean namesVariants = header.hasAny(ShopifyVariants.HANDLE);
        return !header.hasAny(ShopifyVariants.PRICE)
                && ((namesVariants && CUSTOMS.stream().allMatch(header::hasAny))
                        || (header.hasAny(AVAILABLE)
                                && (namesVariants || (header.hasAny(LOCATION) && header.hasAny("SKU")))));
    }

    @Override
    public String name() {
        return "shopify-inventory";
    }

    @Override
    public Column source(Field field) {
        return field == Field.SKU ? variants.sku() : Column.absent(field.property());
    }

    @Override
    public Column quantity() {
        return quantities.get(0);
    }

    @Override
    public Matching matching() {
        return variants.matching();
    }

    @Override
    public boolean hasRowPerLocation() {
        return location.present();
    }

    @Override
    public Entry read(Row row) {
        String article = row.text(variants.handle());
        String name = variants.name(row);
        Entry.Options options = variants.options(row);
        return new Entry(
                variants.sku(row),
                article == null ? null : VariantSkus.derive(article, options.values()),
                null,
                null,
                new Entry.Details(name, null, null, null, article, null, null, null, null),
                Entry.Prices.NONE,
                stock(row),
                new Entry.Family(
                        article == null || name == null ? List.of() : List.of(article), article, options, null, false),
                Set.of());
    }

    private Entry.Stock stock(Row row) {
        if (!columnPerLocation && !location.present()) {
            return Entry.Stock.of(available(row, quantity()), null);
        }
        List<Entry.Count> counts = quantities.stream()
                .map(column -> columnPerLocation
                        ? new Entry.Count(column.name(), available(row, column), column)
                        : new Entry.Count(Location.orDefault(row.text(location)), available(row, column), location))
                .toList();
        return Entry.Stock.at(counts, Entry.Unknown.NEW_LABEL, null);
    }

    private static @Nullable Long available(Row row, Column column) {
        return row.keyword(column).equals("not stocked") ? Long.valueOf(0) : row.integer(column);
    }
}
