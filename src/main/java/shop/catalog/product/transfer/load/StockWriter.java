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
import shop.catalog.stock.Location;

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

    // Plain SQL updates these without the lock on stock.
    private static final String LOCK_ELSEWHERE = """
            select count(*) from (
                select from stock_location join plan on product_id = id where restocked
                for no key update of stock_location) locked""";

    // A new total does not say which location has changed.
    private static final String NEEDS_LOCATIONS = """
            plan.locations is null and plan.on_hand is not null and %s > 0
                and plan.on_hand <> (select sum(level.on_hand) from stock_level level where level.product_id = plan.id)""".formatted(StockColumns.elsewhere("plan.id"));

    private static final String SHORT =
            """
            select line, location, reserved
            from stock_level stored join plan on product_id = id
            where restocked and reserved > 0 and coalesce(plan.tracked, stored.tracked) and %s < reserved
                and not (%s)
            order by line, location""".formatted(StockColumns.planned("location", "stored.on_hand"), NEEDS_LOCATIONS);

    private static final String WITHOUT_LOCATIONS = """
            select line, (select string_agg(location, ', ' order by location)
                          from (select location from stock_level where product_id = id and on_hand + reserved > 0
                                order by location limit 20) stocked) as locations
            from plan
            where restocked and %s
            order by line""".formatted(NEEDS_LOCATIONS);

    // Each location must cover what is reserved after every statement, so tracking ends first and begins last.
    private static final String UNTRACK = """
            update stock set tracked = false
            from plan
            where restocked and product_id = id and locations is not null and stock.tracked and not plan.tracked""";

    private static final String UPDATE_ELSEWHERE =
            """
            update stock_location set on_hand = %1$s
            from plan
            where restocked and product_id = id and locations is not null and stock_location.on_hand <> %1$s""".formatted(StockColumns.planned("location", "stock_location.on_hand"));

    private static final String ADD_ELSEWHERE = """
            insert into stock_location (product_id, location, on_hand)
            select id, key, value::bigint
            from plan, jsonb_each_text(locations)
            where restocked and key <> 'default' and value::bigint > 0
                and not exists (select from stock_location where (product_id, location) = (id, key))
            order by id, key""";

    private static final String UPDATE = """
            update stock set on_hand = %s, tracked = coalesce(plan.tracked, stock.tracked)
            from plan
            where restocked and product_id = id""".formatted(StockColumns.planned("'default'", "stock.on_hand"));

    private StockWriter() {}

    /** Refuses the file if it would leave less on hand than is reserved, or does not say where. */
    static void check(Transaction transaction, Column quantity) throws SQLException, IOException {
        Faults conflicts = Faults.refusing(Status.CONFLICT);
        findConflicts(transaction, quantity, conflicts);
        conflicts.refuseIfAny();
    }

    static void findConflicts(Transaction transaction, Column quantity, Faults conflicts)
            throws SQLException, IOException {
        transaction.forEach(
                WITHOUT_LOCATIONS,
                row -> conflicts.add(
                        row.getLong("line"),
                        quantity.name(),
                        "names no location, but the product has stock at " + row.getString("locations")
                                + "; give a count for each location"));
        transaction.forEach(SHORT, row -> {
            String location = row.getString("location");
            String place = location.equals(Location.DEFAULT) ? "" : " at " + location;
            conflicts.add(
                    row.getLong("line"),
                    quantity.name(),
                    "is less than the " + row.getLong("reserved") + " reserved" + place);
        });
    }

    /** Returns the ids of the products whose cached stock should be dropped after the commit. */
    static List<Long> write(Transaction transaction, Statistics statistics, Column quantity)
            throws SQLException, IOException {
        if (!transaction.exists("plan where restocked")) {
            return List.of();
        }
        lock(transaction, statistics);
        check(transaction, quantity);
        if (transaction.exists("plan where restocked and locations is not null")) {
            transaction.execute(UNTRACK);
            transaction.execute(UPDATE_ELSEWHERE);
            transaction.execute(ADD_ELSEWHERE);
        }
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
                transaction.execute(LOCK_ELSEWHERE);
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
