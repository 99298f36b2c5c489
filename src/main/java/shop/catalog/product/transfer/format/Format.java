package shop.catalog.product.transfer.format;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Dates;
import shop.catalog.product.transfer.csv.Header;
import shop.catalog.product.transfer.csv.Row;

/** One kind of product file, bound to the header of a file of that kind. */
public interface Format {

    /** What a file's prices are: a product's own fields, or WooCommerce's pair, of which a missing half stays. */
    enum Pricing {
        AS_SOLD,
        REGULAR_AND_SALE,
        REGULAR_ONLY,
        SALE_ONLY
    }

    /** What else finds a row's product, before its SKU does. */
    enum Matching {
        /** Nothing, so a SKU may stand once. */
        SKU,
        DERIVED_SKU,
        /** The article and its options, then the derived SKU. */
        OPTIONS
    }

    /** Its name in reports. */
    String name();

    /** The column that decides a field. Where the file lacks it, stored values stay. */
    Column source(Field field);

    /** The column that holds quantities. */
    Column quantity();

    /** Whether the file has a column that sets stock. */
    default boolean hasStock() {
        return quantity().present();
    }

    /** Whether a product has a row for each of its locations. */
    default boolean hasRowPerLocation() {
        return false;
    }

    /** How few cells a row may have, if it may have fewer than the header. */
    default int narrowestRow() {
        return Integer.MAX_VALUE;
    }

    Matching matching();

    default Pricing pricing() {
        return Pricing.AS_SOLD;
    }

    Entry read(Row row);

    /** The labels of a row's category and those above it, by their codes and from the top, if the file has them. */
    default @Nullable Map<String, String> categoryPath(Row row) {
        return null;
    }

    static boolean recognises(Header header) {
        return ShopifyInventoryFormat.recognises(header)
                || ShopifyFormat.recognises(header)
                || WooCommerceFormat.recognises(header)
                || CatalogFormat.recognises(header);
    }

    /** The format of a header that {@link #recognises} accepts. */
    static Format of(Header header, JsonCells json, Dates dates) {
        if (ShopifyInventoryFormat.recognises(header)) {
            return new ShopifyInventoryFormat(header);
        }
        if (ShopifyFormat.recognises(header)) {
            return new ShopifyFormat(header);
        }
        return WooCommerceFormat.recognises(header)
                ? new WooCommerceFormat(header, dates)
                : new CatalogFormat(header, json, dates);
    }
}
