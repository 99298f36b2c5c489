package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.cache.coherence.Coherence;
import cacheguard.database.DatabaseGuard;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import shop.catalog.stock.idempotency.ReceiptRepository;
import shop.catalog.stock.reservation.ReservationRecordService;
import shop.catalog.stock.reservation.Reservations;

@QuarkusTest
class StockHousekeepingTest {

    private final Shop shop = Shop.shared();

    @Inject
    StockHousekeeping housekeeping;

    @Inject
    Reservations reservations;

    @Inject
    ReservationRecordService records;

    @Inject
    ReceiptRepository receipts;

    @Inject
    DatabaseGuard database;

    @Inject
    Coherence coherence;

    @Test
    void prunesHoldsThatWereGivenUpLongAgoOnlyIfToldTo() {
        long product = shop.stocked(1000);
        String held = shop.hold(product, 1);
        String justReleased =
                shop.move(shop.hold(product, 1), "release").extract().path("id");
        String sold = shop.move(shop.hold(product, 1), "confirm").extract().path("id");
        shop.sql().execute("""
                with old as (
                    insert into reservation (reference, expires_at)
                    select case n % 2 when 0 then 'RELEASED' else 'EXPIRED' end, '2020-01-02'
                    from generate_series(1, 501) n returning id)
                insert into reservation_line select id, 0, ?, 1, 1, 'EUR' from old;
                update reservation set status = reference where status = 'HELD' and expires_at = '2020-01-02'""", product);
        shop.sql().execute("""
                update reservation
                set created_at = '2020-01-01', ended_at = case when id = ?::uuid then '2020-01-02' else ended_at end
                from reservation_line where reservation_id = id and product_id = ?""", sold, product);
        String left = "select reservation_id from reservation_line where product_id = " + product;

        housekeeping.pruneHolds().await().indefinitely();
        assertThat(shop.sql().queryStrings(left)).hasSize(504);

        new StockHousekeeping(
                        reservations, records, () -> Optional.of(Duration.ofDays(30)), receipts, database, coherence)
                .pruneHolds()
                .await()
                .indefinitely();

        assertThat(shop.sql().queryStrings(left)).containsExactlyInAnyOrder(held, justReleased, sold);
        shop.assertTotals(product, 999, 1);
    }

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
