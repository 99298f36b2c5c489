package shop.catalog.product.transfer.load;

import java.io.IOException;
import java.sql.SQLException;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.sql.Transaction;

/** Settles the staged rows that give stock by location, so that each product has one row with all of its counts. */
final class Locations {

    private static final String INCOMPLETE = """
            select line, faulty_line
            from (select line, failed, min(line) filter (where failed) over (partition by sku) as faulty_line
                  from (select line, sku, line in (select unnest(?::bigint[])) as failed
                        from staged where sku is not null) judged) rows
            where faulty_line is not null and not failed
            order by line""";

    private static final String ADD_UP = """
            with added as (
                update staged
                set sells = staged.line = total.line, on_hand = total.on_hand, tracked = total.tracked,
                    locations = case when staged.line = total.line then total.locations end,
                    warnings = case when staged.line = total.line then warnings end
                from (select sku, min(line) as line, sum(on_hand) as on_hand, bool_or(tracked) as tracked,
                             jsonb_object_agg(key, value) as locations
                      from staged, jsonb_each(locations) where sells group by sku) total
                where staged.sells and staged.sku = total.sku
                returning staged.line, total.line as first)
            select line, first from added where line > first order by line""";

    private static final String DROP_BLANK = """
            update staged set locations = null where locations is not null and on_hand is null""";
    private static final String DROP_ALL = """
            update staged set locations = null where not exists (select from stock_location)""";

    private Locations() {}

    /** A product that lacks the row of one location would lose its stock there. */
    static void failIncompleteSums(Transaction transaction, Faults faults) throws SQLException, IOException {
        transaction.forEach(
                INCOMPLETE,
                row -> faults.add(
                        row.getLong("line"),
                        null,
                        "adds up with row " + row.getLong("faulty_line") + ", which has a fault"),
                (Object) faults.rows().toArray(Long[]::new));
    }

    static void addUp(Transaction transaction, Skips skips) throws SQLException, IOException {
        transaction.forEach(
                ADD_UP, row -> skips.add(row.getLong("line"), "only adds a location to row " + row.getLong("first")));
    }

    /**
     * A product without any quantity keeps its stock. A shop with one location goes on using the default one, whatever
     * its file calls it.
     */
    static void simplify(Transaction transaction, LocationCodes codes) throws SQLException {
        if (codes.anyNamed()) {
            transaction.execute(DROP_BLANK);
        }
        if (codes.namesOneNewLabel()) {
            transaction.execute(DROP_ALL);
        }
    }
}
