package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shop.catalog.product.Products;

/** What other programs can and cannot do to stock with plain SQL. */
@QuarkusTest
class StockSqlApiTest {

    private final Shop shop = Shop.shared();

    @Test
    void everyStatementShowsInTheLedger() {
        long product = shop.product(true);
        Sql sql = shop.sql();

        sql.execute("insert into stock (product_id, on_hand) values (?, 10)", product);
        sql.execute("update stock set on_hand = on_hand where product_id = ?", product);
        sql.execute("insert into stock values (?, 7) on conflict (product_id) do update set on_hand = 7", product);
        eventually("the new figure").untilAsserted(() -> shop.assertTotals(product, 7, 0));
        sql.execute("delete from stock where product_id = ?", product);

        Api.admin()
                .get("/stock/{id}/movements", product)
                .then()
                .body("items.delta", contains(-7, -3, 10))
                .body("items.reason", contains("sql", "sql", "sql"));
    }

    @Test
    void truncatingClosesEveryLedger() throws SQLException {
        shop.stocked(10);

        // Never committed, since the other tests share these tables.
        try (Connection transaction = shop.sql().begin("""
                        lock table stock;
                        update reservation set status = 'RELEASED' where status = 'HELD';
                        truncate stock
                        """);
                Statement query = transaction.createStatement();
                ResultSet open =
                        query.executeQuery("select from stock_movement group by product_id having sum(delta) <> 0")) {
            assertThat(open.next()).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            23001 | delete from product where id = :product
            23001 | delete from stock where product_id = :product
            23001 | truncate stock
            23001 | truncate reservation_line
            23514 | update stock set on_hand = 1 where product_id = :product
            23001 | update stock set reserved = 0 where product_id = :product
            23001 | delete from stock_movement where product_id = :product
            23001 | insert into stock_movement (product_id, delta, on_hand) values (:product, 1, 6)
            23001 | delete from reservation where id = :hold
            23001 | update reservation_line set quantity = 1 where reservation_id = :hold
            23001 | update reservation_line set returned = 1 where reservation_id = :hold
            23001 | :confirm; delete from reservation_line where reservation_id = :hold
            23001 | :confirm; insert into reservation_line values (:hold, 1, :product, 1, 1, 'EUR')
            23001 | insert into reservation_line values (:hold, 1, :product, 1, 1, 'EUR', 1)
            23514 | :confirm; update reservation_line set returned = 3 where reservation_id = :hold
            23001 | :confirm; update reservation_line set returned = 2 where reservation_id = :hold; update reservation_line set returned = 1 where reservation_id = :hold
            23514 | insert into reservation_line values (:hold, 1, :product, 4, 1, 'EUR')
            23001 | update reservation set status = 'RELEASED' where id = :hold; update reservation set status = 'HELD' where id = :hold
            """)
    void noStatementBreaksARule(String state, String statement) {
        long product = shop.stocked(5);
        String hold = shop.hold(product, 2);
        String filled = statement
                .replace(":confirm", "update reservation set status = 'CONFIRMED' where id = :hold")
                .replace(":product", Long.toString(product))
                .replace(":hold", "'" + hold + "'");

        shop.assertRefused(filled, state);

        shop.assertTotals(product, 5, 2);
    }

    @Test
    void stockFollowsTheLinesThatAProgramWrites() {
        long product = shop.stocked(9);
        String hold = shop.hold(product, 2);

        shop.sql().execute("""
                select set_config('catalog.stock_actor', 'erp', true);
                insert into reservation_line values ('%1$s', 1, %2$d, 1, 1, 'EUR'), ('%1$s', 2, %2$d, 3, 1, 'EUR');
                delete from reservation_line where reservation_id = '%1$s' and position = 0;
                update reservation set status = 'CONFIRMED' where id = '%1$s';
                update reservation_line set returned = 1 where reservation_id = '%1$s' and position = 2
                """.formatted(hold, product));
        shop.takeBack(hold, new Shop.Line(product, 2)).statusCode(200).body("lines.returned", contains(1, 2));

        shop.assertTotals(product, 8, 0);
        shop.movements(product)
                .body("items.reason", contains("return", "return", "return", "sale", "sale", "set"))
                .body("items[2..4].actor", contains("erp", "erp", "erp"));
    }

    @Test
    void aHoldCannotEndWhileALineIsBeingAdded() throws SQLException {
        long added = shop.stocked(5);
        String hold = shop.hold(shop.stocked(5), 2);

        try (Connection adding = shop.sql()
                .begin("insert into reservation_line values ('%s', 1, %d, 1, 1, 'EUR')".formatted(hold, added))) {
            assertThatThrownBy(() -> shop.sql()
                            .execute("set lock_timeout = 1; update reservation set status = 'RELEASED' where id = '%s'"
                                    .formatted(hold)))
                    .hasStackTraceContaining("lock timeout");
            adding.commit();
        }
        shop.move(hold, "release").statusCode(200);

        shop.assertTotals(added, 5, 0);
    }

    @Test
    void aPriceChangeDoesNotWaitForReservations() throws SQLException {
        long product = shop.stocked(1);

        try (Connection reserving = shop.sql().begin("select stock_try_lock('{" + product + "}', '{}', '{}')")) {
            Products.patch(product, "{\"price\": 9}").statusCode(200).body("version", equalTo(2));
            reserving.commit();
        }
    }

    @Test
    void aProgramNeedsNoRightsBeyondItsTablesAndMayNameItsOwnAsItLikes() {
        String name = Products.unique();

        shop.sql().execute("""
                create role %1$s;
                grant select, insert on product, stock to %1$s;
                set role %1$s;
                create temporary table stock_movement ();
                create temporary table product_id_seq ();
                insert into product (sku, name, price, currency) values ('%1$s', 'Mug', 5, 'EUR');
                insert into stock (product_id, on_hand) select id, 8 from product where sku = '%1$s'
                """.formatted(name));

        long product = shop.sql().queryLong("select id from product where sku = ?", name);
        eventually("the figure").untilAsserted(() -> shop.assertTotals(product, 8, 0));
    }
}
