package shop.catalog.product.sale;

import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.consistency.OnThreeInstances;
import cacheguard.support.Call;
import cacheguard.support.ServiceProcess;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import shop.catalog.product.Products;

class SaleDowntimeIT extends OnThreeInstances {

    private record Planned(long id, Instant start, int cachedPrice) {}

    @Test
    void aSaleThatStartedWhileNoInstanceRanShowsFromTheFirstRequestAndIsLoggedOnce() {
        Planned sale = Moments.ahead(Duration.ofSeconds(2), start -> {
            long id = stack.sql().queryLong("""
                    insert into product (sku, name, price, currency, sale_price, sale_starts_at)
                    values (?, 'Mug', 10, 'EUR', 7, ?::timestamptz) returning id""", Products.unique(), start.toString());
            awaitInStep();
            return new Planned(id, start, price(id, stack.first()));
        });
        assertThat(sale.cachedPrice()).isEqualTo(10);
        stack.second().pause();
        stack.third().pause();
        stack.first().kill();
        Moments.sleepUntil(sale.start());

        stack.first().start();

        assertThat(price(sale.id(), stack.first())).isEqualTo(7);
        stack.heal();
        awaitInStep();
        assertThat(all)
                .allSatisfy(instance -> assertThat(price(sale.id(), instance)).isEqualTo(7));
        assertThat(stack.sql()
                        .queryStrings(
                                "select adds::text from cache_change where (domain, key) = ('products', ?::text) order by position",
                                sale.id()))
                .as("its creation, then its sale")
                .containsExactly("true", "false");
    }

    private static int price(long id, ServiceProcess instance) {
        return Turn.read(Call.get("/products/" + id), instance)
                .get("currentPrice")
                .asInt();
    }
}
