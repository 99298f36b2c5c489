package shop.catalog.product.transfer.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Header;
import shop.catalog.product.transfer.csv.Row;

/** The columns by which Shopify's product and inventory files name a variant. */
record ShopifyVariants(Column handle, Column title, Column sku, List<Column> optionNames, List<Column> optionValues) {

    static final String[] HANDLE = {"Handle", "URL handle"};
    static final String[] SKU = {"Variant SKU", "SKU"};
    static final String[] PRICE = {"Variant Price", "Price"};

    private static final String NO_OPTION = "Default Title";

    /** Shopify writes an apostrophe before a SKU of digits, to keep spreadsheets from rounding it. */
    private static final Pattern DIGIT_GUARD = Pattern.compile("^'(?=\\d)");

    ShopifyVariants(Header header) {
        this(
                header.column(HANDLE),
                header.column("Title"),
                header.column(SKU),
                optionColumns(header, "Name"),
                optionColumns(header, "Value"));
    }

    Format.Matching matching() {
        return handle.present() && optionValues.get(0).present()
                ? Format.Matching.OPTIONS
                : Format.Matching.DERIVED_SKU;
    }

    @Nullable
    String name(Row row) {
        return Entities.decodeOrNull(row.text(title));
    }

    @Nullable
    String sku(Row row) {
        String text = row.text(sku);
        return text == null ? null : DIGIT_GUARD.matcher(text).replaceFirst("");
    }

    boolean hasOptions(Row row) {
        return row.text(optionValues.get(0)) != null;
    }

    Entry.Options options(Row row) {
        List<String> names = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (int i = 0; i < Entry.Options.COUNT; i++) {
            String value = Objects.requireNonNullElse(row.text(optionValues.get(i)), "");
            boolean none = value.equalsIgnoreCase(NO_OPTION);
            names.add(none ? "" : Objects.requireNonNullElse(row.text(optionNames.get(i)), ""));
            values.add(none ? "" : value);
        }
        return new Entry.Options(names, values);
    }

    private static List<Column> optionColumns(Header header, String part) {
        return IntStream.rangeClosed(1, Entry.Options.COUNT)
                .mapToObj(number -> header.column("Option" + number + " " + part))
                .toList();
    }
}
