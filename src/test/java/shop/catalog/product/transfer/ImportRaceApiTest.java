package shop.catalog.product.transfer;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;

import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.postgresql.PGConnection;

/** A write that commits after an import has made its plan is never lost. */
@QuarkusTest
class ImportRaceApiTest {

    private final Shop shop = new Shop();

    @BeforeEach
    void stockTheShop() {
        shop.imports("", "sku,name,price,currency,onHand\n~-mug,Mug,5,EUR,10\n", 1, 0, 0, 0);
    }

    @Test
    void anEditComesBetween() throws Exception {
        assertRefusedAfter("update product set name = 'Cup' where sku = '~-mug'", "sku,price,onHand\n~-mug,6,10\n");

        assertThat(shop.stored("name", "price")).containsExactly("Cup | 5");
    }

    @Test
    void theSameSkuIsCreated() throws Exception {
        assertRefusedAfter(
                "insert into product (sku, name, price, currency) values ('~-cap', 'Cap', 1, 'EUR')",
                "sku,name,price,currency,onHand\n~-cap,Hat,2,EUR,1\n");

        assertThat(shop.stored("name")).containsExactly("Mug", "Cap");
    }

    @Test
    void aCategoryIsDeleted() throws Exception {
        Sql.shared().execute("insert into dictionary_entry values ('categories', ?, 'Cups')", shop.own("~"));

        assertRefusedAfter("delete from dictionary_entry where code = '~'", "sku,category,onHand\n~-mug,~,10\n");
    }

    @Test
    void aReservationComesBetween() throws Exception {
        assertRefusedAfter("""
                with held as (insert into reservation (expires_at) values (now() + interval '1 hour') returning id)
                insert into reservation_line (reservation_id, product_id, quantity, price, currency)
                select held.id, product.id, 3, 5, 'EUR' from held, product where sku = '~-mug'
                """, "sku,onHand\n~-mug,2\n");

        assertThat(shop.stored("on_hand", "reserved")).containsExactly("10 | 3");
    }

    @Test
    void anImportThatWaitsForOneRowLetsGoOfTheOthers() throws Exception {
        shop.imports("", "sku,name,price,currency,onHand\n~-cap,Cap,5,EUR,10\n", 1, 0, 0, 0);
        String update = "update stock set on_hand = 9 where product_id = ";

        try (Connection feed = Sql.shared().begin(update + shop.id("~-cap"));
                Statement rest = feed.createStatement()) {
            var answer =
                    CompletableFuture.supplyAsync(() -> shop.send("stock=overwrite", "sku,onHand\n~-mug,1\n~-cap,2\n"));
            awaitImportBehind(feed);
            rest.execute(update + shop.id("~-mug"));
            feed.commit();

            answer.get().statusCode(200);
        }
        assertThat(shop.stored("on_hand")).containsExactly("1", "2");
    }

    @Test
    void anImportThatWaitsForOneLocationLetsGoOfTheOthers() throws Exception {
        shop.imports("stock=overwrite", "sku,locations\n~-mug,\"{\"\"~-shop\"\": 4}\"\n", 0, 1, 0, 0);
        String change = " set on_hand = 9 where product_id = " + shop.id("~-mug");

        try (Connection feed = Sql.shared().begin("update stock_location" + change);
                Statement rest = feed.createStatement()) {
            var answer = CompletableFuture.supplyAsync(
                    () -> shop.send("stock=overwrite", "sku,location,onHand\n~-mug,default,1\n~-mug,~-shop,2\n"));
            awaitImportBehind(feed);
            rest.execute("update stock" + change);
            feed.commit();

            answer.get().statusCode(200);
        }
        assertThat(shop.levels()).containsExactly("~-mug default=1 ~-shop=2");
    }

    private static void awaitImportBehind(Connection rival) throws SQLException {
        int pid = rival.unwrap(PGConnection.class).getBackendPID();
        String waiting = "select count(*) from pg_stat_activity where ? = any (pg_blocking_pids(pid))";
        eventually("the import waits").until(() -> Sql.shared().queryLong(waiting, pid) > 0);
    }

    private void assertRefusedAfter(String write, String file) throws Exception {
        try (Connection rival = Sql.shared().begin(shop.own(write))) {
            var answer = CompletableFuture.supplyAsync(() -> shop.send("stock=overwrite", file));
            awaitImportBehind(rival);
            rival.commit();

            answer.get().statusCode(409).body("errors.row", contains(2));
        }
    }
}
