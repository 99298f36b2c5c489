package shop.catalog.product.transfer.load;

import cacheguard.database.DatabaseFailures;
import jakarta.ws.rs.core.Response.Status;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import shop.catalog.product.transfer.csv.Column;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.sql.Transaction;

/** Overwrites the stock of products that exist, never with less than is reserved. */
final class StockWriter {

    /** The copies of any further products expire by themselves within a second. */
    private static final int MAX_EVICTIONS = 10_000;

    private static final int LOCK_ATTEMPTS = 30;

    private static final String ADD_MISSING = """
            insert into stock (product_id)
            select id from plan where restocked and not exists (select from stock where product_id = id) order by id
            on conflict do nothing""";

    // In the order in which reservations wait for rows.
    private static final String LOCK = """
            select count(*) from (
                select from stock join plan on product_id = id where restocked
                order by product_id for no key update of stock) locked""";

    private static final String SHORT = """
            select line, reserved
            from stock join plan on product_id = id
            where restocked and coalesce(plan.tracked, stock.tracked) and coalesce(plan.on_hand, stock.on_hand) < reserved
            order by line""";

    private static final String UPDATE = """
            update stock
            set on_hand = coalesce(plan.on_hand, stock.on_hand), tracked = coalesce(plan.tracked, stock.tracked)
            from plan
            where restocked and product_id = id""";

    private StockWriter() {}

    /** Refuses the file if it would leave less on hand than is reserved. */
    static void check(Transaction transaction, Column quantity) throws SQLException, IOException {
        Faults conflicts = Faults.refusing(Status.CONFLICT);
        findShort(transaction, quantity, conflicts);
        conflicts.refuseIfAny();
    }

    static void findShort(Transaction transaction, Column quantity, Faults conflicts) throws SQLException, IOException {
        transaction.forEach(
                SHORT,
                row -> conflicts.add(
                        row.getLong("line"),
                        quantity.name(),
                        "is less than the " + row.getLong("reserved") + " reserved"));
    }

    /** Returns the ids of the products whose cached stock should be dropped after the commit. */
    static List<Long> write(Transaction transaction, Statistics statistics, Column quantity)
            throws SQLException, IOException {
        if (transaction.number("select count(*) from plan where restocked") == 0) {
            return List.of();
        }
        lock(transaction, statistics);
        check(transaction, quantity);
        transaction.execute(UPDATE);
        List<Long> ids = new ArrayList<>();
        transaction.forEach(
                "select id from plan where restocked limit ?", row -> ids.add(row.getLong(1)), MAX_EVICTIONS);
        return ids;
    }

    /** Lets go of all rows when one stays locked, so that neither carts nor a feed wait behind a waiting import. */
    private static void lock(Transaction transaction, Statistics statistics) throws SQLException {
        transaction.execute("savepoint unlocked");
        for (int attempt = 1; ; attempt++) {
            try {
                transaction.execute("set local lock_timeout = '400ms'");
                transaction.execute(ADD_MISSING);
                statistics.refresh();
                transaction.execute(LOCK);
                transaction.execute(ImportService.LOCK_PATIENCE);
                return;
            } catch (SQLException e) {
                if (attempt == LOCK_ATTEMPTS || !DatabaseFailures.isLockWait(e)) {
                    throw e;
                }
                transaction.execute("rollback to savepoint unlocked");
                transaction.execute("select pg_sleep(0.6)");
            }
        }
    }
}
