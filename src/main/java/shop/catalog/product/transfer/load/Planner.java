package shop.catalog.product.transfer.load;

import java.io.IOException;
import java.sql.SQLException;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.format.Format;
import shop.catalog.product.transfer.sql.Transaction;

/** The steps from the table {@code staged} to a {@code plan} without faults. Each is a few set-based statements. */
record Planner(Transaction transaction, Format format, ImportOptions options, Faults faults) {

    void plan(FileReading reading, LocationCodes locations, Statistics statistics, PlanChecker checker)
            throws SQLException, IOException {
        begin(statistics);
        Parents.collect(transaction);
        SkuMatcher.match(transaction, format.matching());
        PlanChecker.checkRepeats(transaction, format, faults);
        // Rows that fail count too, so that their shares are still there when they come again.
        Parents.shareStock(transaction);
        if (options.skipFaultyRows()) {
            Parents.failVariantsOfFaulty(transaction, faults);
            if (format.hasRowPerLocation()) {
                Locations.failIncompleteSums(transaction, faults);
            }
            unstageFailed();
        }
        if (format.hasRowPerLocation()) {
            Locations.addUp(transaction, reading.skips());
        }

        Locations.simplify(transaction, locations);
        transaction.execute(PlanQuery.of(format, options.overwriteStock()), options.currency());
        transaction.execute("create index on plan (id) where restocked");
        transaction.execute("analyze plan (id, sku, changed, restocked, on_hand, tracked)");
        checker.check(transaction, format, reading, faults);
        if (options.skipFaultyRows()) {
            StockWriter.findConflicts(transaction, format.quantity(), faults);
            unstageFailed();
            forFailed("delete from plan where line in (select unnest(?::bigint[]))");
        } else {
            faults.refuseIfAny();
            StockWriter.check(transaction, format.quantity());
        }
    }

    private void begin(Statistics statistics) throws SQLException {
        // The file has arrived, so a pause from here on means that this instance has frozen, perhaps with locks.
        transaction.execute("set local idle_in_transaction_session_timeout = '3s'; set local tcp_user_timeout = '3s'");
        if (!options.dryRun()) {
            // Imports take turns from here, so that the later one plans against what the earlier one wrote.
            transaction.execute("select pg_advisory_xact_lock(hashtextextended('product import', 0))");
        }
        transaction.execute("set local work_mem = '64MB'; set local jit = off");
        transaction.execute("analyze staged (line, sku, sells, parent, derived_sku, shares_stock)");
        statistics.refresh();
    }

    // The rows stay, since other variants may show their images.
    private void unstageFailed() throws SQLException {
        forFailed("update staged set sells = false, warnings = null where line in (select unnest(?::bigint[]))");
    }

    private void forFailed(String statement) throws SQLException {
        Long[] lines = faults.rows().toArray(Long[]::new);
        if (lines.length > 0) {
            transaction.execute(statement, (Object) lines);
        }
    }
}
