package shop.catalog.product.transfer.format;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Header;
import shop.catalog.product.transfer.csv.Row;

/** One kind of product file, bound to the header of a file of that kind. */
public interface Format {

    /** What a file's price is. One that gives half of a sale leaves the other half as stored. */
    enum Pricing {
        AS_SOLD,
        REGULAR_ONLY,
        SALE_ONLY
    }

    /** Its name in reports. */
    String name();

    /** The column that decides a field. Where the file lacks it, stored values stay. */
    Column source(Field field);

    /** The column that holds quantities. */
    Column quantity();

    default Pricing pricing() {
        return Pricing.AS_SOLD;
    }

    Entry read(Row row);

    /** The labels of a row's category and those above it, by their codes and from the top, if the file has them. */
    default @Nullable Map<String, String> categoryPath(Row row) {
        return null;
    }

    static boolean recognises(Header header) {
        return ShopifyFormat.recognises(header)
                || WooCommerceFormat.recognises(header)
                || CatalogFormat.recognises(header);
    }

    /** The format of a header that {@link #recognises} accepts. */
    static Format of(Header header, ObjectMapper json, LocalDate today) {
        if (ShopifyFormat.recognises(header)) {
            return new ShopifyFormat(header);
        }
        return WooCommerceFormat.recognises(header)
                ? new WooCommerceFormat(header, today)
                : new CatalogFormat(header, json);
    }
}
