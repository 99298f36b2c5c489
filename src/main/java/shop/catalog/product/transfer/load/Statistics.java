package shop.catalog.product.transfer.load;

import java.sql.SQLException;
import shop.catalog.product.transfer.sql.Transaction;

/**
 * Tells the planner how large the tables have become. Believing one empty, it scans it once for each row of a join or
 * a foreign key check, which turns seconds into hours; and autovacuum cannot see what the import has just written.
 */
record Statistics(Transaction transaction, long rowsInFile) {

    private static final int WORTHWHILE_FROM = 1_000;

    void refresh() throws SQLException {
        if (rowsInFile >= WORTHWHILE_FROM) {
            transaction.execute(
                    "analyze (skip_locked) product (id, sku), stock (product_id), stock_location (product_id, location),"
                            + " dictionary_entry (dictionary, code)");
        }
    }
}
