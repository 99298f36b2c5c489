package shop.catalog.product.transfer.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.io.Resources;
import io.quarkus.runtime.annotations.RegisterResources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Header;

/** Finds WooCommerce's columns by their English names, in a header that is in the shop's language. */
@RegisterResources(globs = WooCommerceColumns.FILE)
record WooCommerceColumns(Header header) {

    static final String FILE = "woocommerce-columns.csv";
    static final ImmutableSetMultimap<String, String> SPELLINGS = load();

    boolean hasAny(String... names) {
        return Stream.of(names).anyMatch(name -> header.hasAny(spellings(name, 0)));
    }

    Column column(String name) {
        return column(name, 0);
    }

    /** One of a series, whose name has {@code #} for the number. */
    Column column(String name, int number) {
        return header.column(spellings(name, number));
    }

    /** WooCommerce files a product that has no category under one of these. */
    static boolean isNoCategory(String label) {
        return SPELLINGS.get("Uncategorized").contains(label);
    }

    private static String[] spellings(String name, int number) {
        return SPELLINGS.get(name).stream()
                .map(spelling -> spelling.replace("#", Integer.toString(number)))
                .toArray(String[]::new);
    }

    private static ImmutableSetMultimap<String, String> load() {
        CSVFormat format =
                CSVFormat.DEFAULT.builder().setHeader().setCommentMarker('#').get();
        Splitter alternatives = Splitter.on('|').omitEmptyStrings();
        var spellings = ImmutableSetMultimap.<String, String>builder();
        try (CSVParser file = CSVParser.parse(Resources.getResource(FILE), UTF_8, format)) {
            file.getHeaderNames().forEach(name -> spellings.put(name, name));
            file.forEach(language ->
                    language.toMap().forEach((name, cell) -> spellings.putAll(name, alternatives.split(cell))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return spellings.build();
    }
}
