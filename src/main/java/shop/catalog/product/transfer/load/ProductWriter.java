package shop.catalog.product.transfer.load;

import static java.util.stream.Collectors.joining;

import cacheguard.http.problem.ProblemException;
import jakarta.ws.rs.core.Response.Status;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import shop.catalog.product.transfer.csv.Faults;
import shop.catalog.product.transfer.format.Field;
import shop.catalog.product.transfer.sql.Transaction;

/** Writes the plan's products, and the first stock of the new ones. */
final class ProductWriter {

    private static final String INSERT = """
            insert into product (sku, %1$s)
            select sku, %1$s from plan where id is null order by line""".formatted(columns(""));

    private static final String FIRST_STOCK = """
            insert into stock (product_id, on_hand, tracked)
            select product.id, coalesce(case when locations is null then on_hand else (locations ->> 'default')::bigint end, 0),
                   coalesce(tracked, true)
            from plan join product using (sku)
            where plan.id is null and (on_hand > 0 or not tracked)
            order by product.id""";

    private static final String FIRST_STOCK_ELSEWHERE = """
            insert into stock_location (product_id, location, on_hand)
            select product.id, key, value::bigint
            from plan join product using (sku), jsonb_each_text(locations)
            where plan.id is null and locations is not null and key <> 'default' and value::bigint > 0
            order by product.id, key""";

    // The plan holds stored values too, so it may only replace the version it was made from.
    private static final String UPDATE = """
            update product set (%s) = (%s)
            from plan
            where plan.changed and product.id = plan.id and product.version = plan.version""".formatted(columns(""), columns("plan."));

    private static final String OVERTAKEN = """
            select line, cause
            from plan
            left join product stored on stored.sku = plan.sku
            left join dictionary_entry on (dictionary, code) = ('categories', plan.category),
            lateral (select case
                when stored.id is distinct from plan.id or (changed and stored.version <> plan.version) then 'product'
                when plan.category is not null and code is null then 'category' end) found (cause)
            where cause is not null
            order by line""";

    private ProductWriter() {}

    /** After a failure in here, {@link #overtaken} can still read the plan. */
    static void write(Transaction transaction, Statistics statistics) throws SQLException, IOException {
        transaction.execute("savepoint unwritten");
        statistics.refresh();
        transaction.execute(INSERT);
        statistics.refresh();
        transaction.execute(FIRST_STOCK);
        if (transaction.exists("plan where id is null and locations is not null")) {
            statistics.refresh();
            transaction.execute(FIRST_STOCK_ELSEWHERE);
        }
        long planned = transaction.number("select count(id) from plan where changed");
        if (planned > 0 && transaction.execute(UPDATE) != planned) {
            throw overtaken(transaction);
        }
    }

    /** The refusal that names the rows which another writer came between. */
    static ProblemException overtaken(Transaction transaction) throws SQLException, IOException {
        transaction.execute("rollback to savepoint unwritten");
        Faults conflicts = Faults.refusing(Status.CONFLICT);
        transaction.forEach(
                OVERTAKEN,
                row -> conflicts.add(
                        row.getLong("line"),
                        null,
                        "its " + row.getString("cause") + " was changed meanwhile; send the file again"));
        conflicts.refuseIfAny();
        return ProblemException.conflict(
                "Nothing was imported, since another write came between. Send the file again.");
    }

    private static String columns(String prefix) {
        return Arrays.stream(Field.values())
                .filter(field -> field != Field.SKU)
                .map(field -> prefix + field.sqlName())
                .collect(joining(", "));
    }
}
