package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class StockHousekeepingTest {

    private final Shop shop = Shop.shared();

    @Inject
    StockHousekeeping housekeeping;

    @Test
    void prunesEveryReceiptOlderThanADayAndNoOther() {
        String prefix = Shop.newKey();
        shop.sql().execute("""
                insert into receipt
                select ? || n, '', '', now() - case n when 0 then interval '23 hours' else interval '25 hours' end
                from generate_series(0, 5001) as n
                """, prefix);

        housekeeping.pruneReceipts().await().indefinitely();

        eventually("pruning")
                .untilAsserted(() -> assertThat(
                                shop.sql().queryStrings("select id from receipt where starts_with(id, ?)", prefix))
                        .containsExactly(prefix + 0));
    }

    @Test
    void expiresMoreHoldsThanOneBatch() {
        long product = shop.stocked(450);
        shop.sql().execute("""
                with held as (insert into reservation (expires_at) select now() from generate_series(1, 450) returning id)
                insert into reservation_line (reservation_id, product_id, quantity, price, currency)
                select id, ?, 1, 1, 'EUR' from held
                """, product);

        eventually("the expiry").untilAsserted(() -> shop.assertTotals(product, 450, 0));
    }
}
