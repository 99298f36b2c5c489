package shop.catalog.product.transfer.load;

import java.util.ArrayList;
import java.util.List;

/** Counts the rows that are no product of their own, and keeps the first. */
final class Skips {

    private final List<ImportReport.Skip> first = new ArrayList<>();
    private long count;

    void add(long row, String reason) {
        if (++count <= ImportReport.MAX_SKIPS) {
            first.add(new ImportReport.Skip(row, reason));
        }
    }

    long count() {
        return count;
    }

    List<ImportReport.Skip> first() {
        return List.copyOf(first);
    }
}
