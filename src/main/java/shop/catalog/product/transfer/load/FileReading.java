package shop.catalog.product.transfer.load;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import shop.catalog.product.transfer.csv.CsvTable;
import shop.catalog.product.transfer.csv.Row;
import shop.catalog.product.transfer.format.Entry;
import shop.catalog.product.transfer.format.Field;
import shop.catalog.product.transfer.format.Format;

/** The one pass over a file, and what it counted. */
record FileReading(long products, long skipped, List<ImportReport.Skip> skips) {

    static FileReading stage(CsvTable table, Format format, CategoryTree categories, StagingTable staging)
            throws IOException {
        long products = 0;
        long skipped = 0;
        List<ImportReport.Skip> skips = new ArrayList<>();
        for (Row row = table.next(); row != null; row = table.next()) {
            Entry entry = format.read(row);
            String path = entry.details().category();
            String category = path == null
                    ? null
                    : categories.code(path, format.categoryPath(row), row, format.source(Field.CATEGORY));
            staging.add(row, entry, category);
            if (entry.skipReason() == null) {
                products++;
            } else if (++skipped <= ImportReport.MAX_SKIPS) {
                skips.add(new ImportReport.Skip(row.number(), entry.skipReason()));
            }
        }
        staging.finish();
        return new FileReading(products, skipped, skips);
    }
}
