package shop.catalog.product.transfer;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.sql.Connection;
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
        assertRefusedAfter("update product set name = 'Cup' where sku = '~-mug'", "sku,price\n~-mug,6\n");

        assertThat(shop.stored("name", "price")).containsExactly("Cup | 5");
    }

    @Test
    void theSameSkuIsCreated() throws Exception {
        assertRefusedAfter(
                "insert into product (sku, name, price, currency) values ('~-cap', 'Cap', 1, 'EUR')",
                "sku,name,price,currency\n~-cap,Hat,2,EUR\n");

        assertThat(shop.stored("name")).containsExactly("Mug", "Cap");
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

    private void assertRefusedAfter(String write, String file) throws Exception {
        try (Connection rival = Sql.shared().begin(shop.own(write))) {
            int pid = rival.unwrap(PGConnection.class).getBackendPID();

            var answer = CompletableFuture.supplyAsync(() -> shop.send("stock=overwrite", file));
            String waiting = "select count(*) from pg_stat_activity where ? = any (pg_blocking_pids(pid))";
            eventually("the import waits").until(() -> Sql.shared().queryLong(waiting, pid) > 0);
            rival.commit();

            answer.get().statusCode(409);
        }
    }
}
