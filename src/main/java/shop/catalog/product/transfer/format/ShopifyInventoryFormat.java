package shop.catalog.product.transfer.format;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Header;
import shop.catalog.product.transfer.csv.Row;

/**
 * Shopify's inventory file, which sets stock and nothing else. It has a row for each variant and location, or a row
 * for each variant with a column for each location.
 */
final class ShopifyInventoryFormat implements Format {

    private static final String LOCATION = "Location";
    private static final String[] AVAILABLE = {"Available", "Available (not editable)"};
    private static final Set<String> CUSTOMS = Set.of("HS Code", "COO");

    private final ShopifyVariants variants;
    private final Column location;
    private final List<Column> quantities;

    ShopifyInventoryFormat(Header header) {
        variants = new ShopifyVariants(header);
        location = header.column(LOCATION);
        List<Column> locations = header.unreadExcept(CUSTOMS);
        boolean columnPerLocation = !location.present() && !header.hasAny(AVAILABLE) && !locations.isEmpty();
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
    public boolean stocksByLocation() {
        return true;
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
                new Entry.Prices(null, null, null),
                new Entry.Stock(available(row), null, false, row.text(location)),
                new Entry.Family(
                        article == null || name == null ? List.of() : List.of(article), article, options, null, false),
                Set.of());
    }

    private @Nullable Long available(Row row) {
        return quantities.stream()
                .map(column -> row.keyword(column).equals("not stocked") ? Long.valueOf(0) : row.integer(column))
                .filter(Objects::nonNull)
                .reduce(Long::sum)
                .orElse(null);
    }
}
