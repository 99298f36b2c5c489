package shop.catalog.product.transfer.load;

import java.io.IOException;
import java.sql.SQLException;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.sql.Transaction;

/** Makes one staged row of those that give a product's stock at several locations. */
final class Locations {

    private static final String INCOMPLETE = """
            select line, faulty_line
            from (select line, faulty, min(line) filter (where faulty) over (partition by sku) as faulty_line
                  from staged where sku is not null) rows
            where faulty_line is not null and not faulty
            order by line""";

    private static final String ADD_UP = """
            with added as (
                update staged
                set sells = staged.line = total.line,
                    on_hand = case when total.on_hand is not null then least(greatest(total.on_hand, 0), 1e12) end,
                    warnings = case when staged.line = total.line then warnings end
                from (select sku, min(line) as line, sum(on_hand) as on_hand from staged where sells group by sku) total
                where staged.sells and staged.sku = total.sku
                returning staged.line, total.line as first)
            select line, first from added where line > first order by line""";

    private Locations() {}

    /** A sum that lacks a location would be too low. */
    static void failIncompleteSums(Transaction transaction, Faults faults) throws SQLException, IOException {
        transaction.forEach(
                INCOMPLETE,
                row -> faults.add(
                        row.getLong("line"),
                        null,
                        "adds up with row " + row.getLong("faulty_line") + ", which has a fault"));
    }

    static void addUp(Transaction transaction, Skips skips) throws SQLException, IOException {
        transaction.forEach(
                ADD_UP, row -> skips.add(row.getLong("line"), "only adds a location to row " + row.getLong("first")));
    }
}
