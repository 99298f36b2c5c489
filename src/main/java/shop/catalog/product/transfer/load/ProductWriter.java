package shop.catalog.product.transfer.load;

import static java.util.stream.Collectors.joining;

import cacheguard.http.problem.ProblemException;
import java.sql.SQLException;
import java.util.Arrays;
import shop.catalog.product.transfer.format.Field;
import shop.catalog.product.transfer.sql.Transaction;

/** Writes the plan's products, and the first stock of the new ones. */
final class ProductWriter {

    private static final String INSERT = """
            insert into product (sku, %1$s)
            select sku, %1$s from plan where id is null order by line""".formatted(columns(""));

    private static final String FIRST_STOCK = """
            insert into stock (product_id, on_hand, tracked)
            select product.id, coalesce(on_hand, 0), coalesce(tracked, true)
            from plan join product using (sku)
            where plan.id is null and (on_hand > 0 or not tracked)
            order by product.id""";

    // The plan holds stored values too, so it may only replace the version it was made from.
    private static final String UPDATE = """
            update product set (%s) = (%s)
            from plan
            where plan.changed and product.id = plan.id and product.version = plan.version""".formatted(columns(""), columns("plan."));

    private ProductWriter() {}

    static void write(Transaction transaction, Statistics statistics) throws SQLException {
        statistics.refresh();
        transaction.execute(INSERT);
        statistics.refresh();
        transaction.execute(FIRST_STOCK);
        long planned = transaction.number("select count(id) from plan where changed");
        if (transaction.execute(UPDATE) != planned) {
            throw overtaken();
        }
    }

    static ProblemException overtaken() {
        return ProblemException.conflict(
                "Nothing was imported, since a product or category of the file was changed meanwhile. Send it again.");
    }

    private static String columns(String prefix) {
        return Arrays.stream(Field.values())
                .filter(field -> field != Field.SKU)
                .map(field -> prefix + field.sqlName())
                .collect(joining(", "));
    }
}
