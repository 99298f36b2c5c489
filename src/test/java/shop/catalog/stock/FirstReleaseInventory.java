package shop.catalog.stock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.nullValue;

import cacheguard.support.Endpoint;
import cacheguard.support.Sql;
import java.util.Map;
import shop.catalog.stock.Shop.Line;
import shop.catalog.stock.Shop.Reply;

/** A live hold, a sale, a ledger and idempotency keys, in the tables and the JSON of the first release. */
public final class FirstReleaseInventory {

    private static final long PRODUCT = 9000;
    private static final String HELD = "00000000-0000-4000-8000-000000000001";
    private static final String SOLD = "00000000-0000-4000-8000-000000000002";

    private FirstReleaseInventory() {}

    public static void store(Sql sql) {
        sql.execute("""
                insert into product (id, sku, name, price, currency) values (%1$d, 'VASE', 'Vase', 9, 'EUR');
                insert into stock (product_id, on_hand) values (%1$d, 10);
                insert into reservation (id, reference, created_at, expires_at) values
                    ('%2$s', 'cart-1', now(), now() + '1h'),
                    ('%3$s', (select string_agg(md5(n::text), '') from generate_series(1, 500) n), 'yesterday', now());
                insert into reservation_line values ('%2$s', 0, %1$d, 2, 7.50, 'EUR'), ('%3$s', 0, %1$d, 3, 7.50, 'EUR');
                update reservation set status = 'CONFIRMED' where id = '%3$s'""".formatted(PRODUCT, HELD, SOLD));
        receipt(sql, "held", """
                ["reserve",{"lines":[{"productId":9000,"quantity":2}],"ttlSeconds":900,"reference":null}]""", """
                {"value":{"id":"%s","status":"held","reference":null,"createdAt":"2027-01-02T10:00:00Z",
                "expiresAt":"2027-01-02T10:15:00Z",
                "lines":[{"productId":9000,"quantity":2,"price":7.50,"currency":"EUR"}]},"refusal":null}""".formatted(HELD));
        receipt(sql, "adjusted", """
                ["adjust",9000,{"delta":10,"reason":"Delivery"}]""", """
                {"value":{"productId":9000,"onHand":10,"reserved":0,"available":10,"tracked":true},"refusal":null}""");
    }

    public static void assertOpensWhole(Endpoint api, Sql sql) {
        Shop shop = new Shop(api, sql);

        Reply retry = shop.reserveAsync("held", new Line(PRODUCT, 2)).join();
        assertThat(retry.status()).isEqualTo(201);
        assertThat(retry.body()).contains(HELD, "7.50");
        assertThat(shop.postAsync("/stock/9000/adjustments", "adjusted", Map.of("delta", 10, "reason", "Delivery"))
                        .join()
                        .body())
                .contains("\"onHand\":10");
        shop.assertTotals(PRODUCT, 7, 2);
        shop.movements(PRODUCT).body("items.delta", contains(-3, 10), "items.actor", everyItem(nullValue()));
        api.admin().get("/reservations?productId=9000").then().body("items.id", contains(HELD, SOLD));
        api.admin().get("/reservations?reference=cart-1").then().body("items.id", contains(HELD));

        shop.changeLines(HELD, new Line(PRODUCT, 7)).statusCode(200).body("lines.price", contains(7.5f));
        shop.confirm(HELD, new Line(PRODUCT, 5)).statusCode(200);
        shop.takeBack(SOLD, new Line(PRODUCT, 4)).statusCode(409);
        shop.takeBack(SOLD, new Line(PRODUCT, 3)).statusCode(200);
        shop.assertTotals(PRODUCT, 5, 0);
    }

    private static void receipt(Sql sql, String key, String request, String answer) {
        String digest = "encode(sha256(convert_to(?, 'UTF8')), 'hex')";
        sql.execute(
                "insert into receipt values (" + digest + ", " + digest + ", ?)",
                "[\"admin-token\",\"" + key + "\"]",
                request,
                answer);
    }
}
