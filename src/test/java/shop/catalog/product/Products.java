package shop.catalog.product;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.restassured.response.ValidatableResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** Makes products that no other test sees. Fields are given as name, value, name, value. */
public final class Products {

    private Products() {}

    /** Returns text that is a single search word, and no other test's. */
    public static String unique() {
        return "u" + UUID.randomUUID().toString().replace("-", "");
    }

    public static Map<String, Object> body(Object... fields) {
        Map<String, Object> body =
                new HashMap<>(Map.of("sku", unique(), "name", "Plain mug", "price", 10, "currency", "EUR"));
        for (int i = 0; i < fields.length; i += 2) {
            body.put((String) fields[i], fields[i + 1]);
        }
        return body;
    }

    public static ValidatableResponse post(Object... fields) {
        return Api.admin().body(body(fields)).post("/products").then();
    }

    public static long create(Object... fields) {
        return post(fields).statusCode(201).extract().jsonPath().getLong("id");
    }

    public static ValidatableResponse patch(long id, String json) {
        return Api.admin()
                .contentType("application/merge-patch+json")
                .body(json)
                .patch("/products/{id}", id)
                .then();
    }

    /** Creates a category below the one given, if any. */
    public static String category(String... parent) {
        String code = unique();
        Sql.shared()
                .execute(
                        "insert into dictionary_entry (dictionary, code, label, parent) values ('categories', ?, 'Things', ?)",
                        code,
                        parent.length == 0 ? null : parent[0]);
        return code;
    }

    public static void stock(long id, int onHand, boolean tracked) {
        Sql.shared().execute("insert into stock (product_id, on_hand, tracked) values (?, ?, ?)", id, onHand, tracked);
    }

    /** Reserves stock for an hour. */
    public static void hold(long id, int quantity) {
        Sql.shared().execute("""
                with hold as (insert into reservation (expires_at) values (now() + interval '1 hour') returning id)
                insert into reservation_line (reservation_id, product_id, quantity, price, currency)
                select id, ?, ?, 10, 'EUR' from hold
                """, id, quantity);
    }
}
