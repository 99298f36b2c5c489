package shop.catalog.product.transfer.load;

import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shop.catalog.product.transfer.csv.CsvTable;
import shop.catalog.product.transfer.csv.Row;
import shop.catalog.product.transfer.format.Entry;
import shop.catalog.product.transfer.format.Field;
import shop.catalog.product.transfer.format.Format;

/**
 * The one pass over a file, and what it found.
 *
 * @param foreignHeader whether the rows look like WooCommerce's, under a header that was not all understood
 */
record FileReading(long rows, Skips skips, boolean foreignHeader) {

    private static final Pattern WOOCOMMERCE_TYPE =
            Pattern.compile("(simple|variable|variation|grouped|external)(,.*)?");

    static FileReading stage(
            CsvTable table, Format format, CategoryTree categories, LocationCodes locations, StagingTable staging)
            throws IOException {
        Skips skips = new Skips();
        Row row = table.next(format.narrowestRow());
        boolean foreignHeader = row != null
                && row.hasCell(WOOCOMMERCE_TYPE)
                && table.header().unread().size() > 1;
        for (; row != null; row = table.next(format.narrowestRow())) {
            Entry entry = format.read(row);
            String path = entry.details().category();
            String category = path == null
                    ? null
                    : categories.code(path, format.categoryPath(row), row, format.source(Field.CATEGORY));
            Entry.Places places = entry.stock().places();
            Map<String, @Nullable Long> counts = places == null ? Map.of() : locations.resolve(places, row);
            staging.add(row, entry, category, counts, spoilsVariants(row, entry, format));
            if (entry.skipReason() != null && !row.faulty()) {
                skips.add(row.number(), entry.skipReason());
            }
        }
        staging.finish();
        return new FileReading(table.rowCount(), skips, foreignHeader);
    }

    // A row that is a variant as well as a parent passes on neither its prices nor its quantity.
    private static boolean spoilsVariants(Row row, Entry entry, Format format) {
        if (!row.faulty() || entry.family().parent() == null) {
            return row.faulty();
        }
        return row.faultyOutside(format.source(Field.PRICE), format.source(Field.COMPARE_AT_PRICE), format.quantity());
    }
}
