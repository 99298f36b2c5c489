package shop.catalog.bulk;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static shop.catalog.bulk.Bulk.begin;
import static shop.catalog.bulk.Bulk.item;
import static shop.catalog.bulk.Bulk.mug;
import static shop.catalog.bulk.Bulk.statuses;
import static shop.catalog.product.Products.create;
import static shop.catalog.product.Products.unique;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import shop.catalog.product.Products;

/** Bulk writes beside other transactions, and when the database refuses or fails. */
@QuarkusTest
class BulkLocksTest {

    private final Sql sql = Sql.shared();
    private final String free = unique();
    private final String locked = unique();
    private final long freeId = create("sku", free);
    private final long lockedId = create("sku", locked);

    @Test
    void aRowThatStaysLockedCostsOnlyItsItemsAndHoldsUpNoCart() throws SQLException {
        String unborn = unique();
        Products.stock(freeId, 5, true);
        Products.stock(lockedId, 5, true);
        try (Connection feed = sql.begin("""
                update product set price = 1 where id = %1$d;
                update stock set on_hand = 1 where product_id = %1$d;
                insert into product (sku, name, price, currency) values ('%2$s', 'Mug', 1, 'EUR')""".formatted(lockedId, unborn))) {
            CompletableFuture<JsonNode> products = begin(() -> Bulk.products()
                    .send(item(free, "'price': 2"), item(locked, "'price': 2"), mug(unborn), mug(unique())));
            CompletableFuture<JsonNode> stock =
                    begin(() -> Bulk.stock().send(item(locked, "'delta': 1"), item(free, "'delta': 1")));

            while (!stock.isDone()) {
                String hold = Api.admin()
                        .body(Map.of("lines", List.of(Map.of("productId", freeId, "quantity", 1))))
                        .post("/reservations")
                        .then()
                        .statusCode(201)
                        .extract()
                        .path("id");
                Api.admin().post("/reservations/{id}/release", hold).then().statusCode(200);
            }

            assertThat(statuses(products.join())).containsExactly(200, 503, 503, 201);
            assertThat(statuses(stock.join())).containsExactly(503, 200);
            feed.rollback();
        }
        assertThat(List.of(priceAndStock(freeId), priceAndStock(lockedId))).containsExactly("2.00 6", "10.00 5");
    }

    @Test
    void aProductThatAnotherCreatesMeanwhileIsPatchedOrLeftAlone() throws SQLException {
        String sku = unique();
        try (Connection feed = sql.begin(
                "insert into product (sku, name, price, currency) values ('%s', 'Cup', 1, 'EUR')".formatted(sku))) {
            CompletableFuture<JsonNode> outcomes = begin(() -> Bulk.products().send(mug(sku)));
            eventually("the insert to wait").until(() -> outcomes.isDone() || sql.queryLong("""
                            select count(*) from pg_stat_activity
                            where wait_event_type = 'Lock' and query ~ 'json_populate_recordset'""") > 0);
            feed.commit();

            // On a machine that stalls, the write may have given up before the commit.
            int status = statuses(outcomes.join()).get(0);
            assertThat(status + " " + sql.queryString("select name from product where sku = ?", sku))
                    .isIn("200 Mug", "503 Cup");
        }
    }

    @Test
    void aRowThatTheDatabaseRefusesCostsOnlyItself() {
        String name = unique();
        sql.execute("create unique index %1$s on product (name) where name = '%1$s'".formatted(name));
        try {
            JsonNode outcomes = Bulk.products()
                    .send(item(free, "'name': '" + name + "'"), item(locked, "'name': '" + name + "'"), mug(unique()));

            assertThat(statuses(outcomes)).containsExactly(200, 409, 201);
            assertThat(sql.queryStrings("select sku from product where name = ?", name))
                    .containsExactly(free);
        } finally {
            sql.execute("drop index " + name);
        }
    }

    @Test
    void aRetryCarriesOnWhereTheDatabaseFailed() {
        List<String> items = new ArrayList<>(Collections.nCopies(500, item(free, "'delta': 1")));
        items.add(item(locked, "'delta': 1"));
        sql.execute("""
                create function %1$s() returns trigger language plpgsql as 'begin raise deadlock_detected; end';
                create trigger %1$s before update on stock for each row when (new.product_id = %2$d)
                    execute function %1$s()""".formatted(locked, lockedId));
        try {
            assertProblem(Bulk.stock().key(free).post(items), 503).body("detail", containsString("first 500 items"));
        } finally {
            sql.execute("drop function " + locked + " cascade");
        }
        assertThat(priceAndStock(freeId)).isEqualTo("10.00 500");

        assertThat(statuses(Bulk.stock().key(free).send(items))).containsOnly(200);
        assertThat(List.of(priceAndStock(freeId), priceAndStock(lockedId))).containsExactly("10.00 500", "10.00 1");
    }

    private String priceAndStock(long id) {
        return sql.queryString(
                "select price || ' ' || on_hand from product join stock on product_id = id where id = ?", id);
    }
}
