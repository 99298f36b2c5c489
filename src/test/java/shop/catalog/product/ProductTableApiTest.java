package shop.catalog.product;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static shop.catalog.product.Products.create;
import static shop.catalog.product.Products.unique;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Currency;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What another program may count on when it writes the table with plain SQL. */
@QuarkusTest
class ProductTableApiTest {

    @Test
    void fourColumnsMakeAProductThatIsReadAndFound() {
        String name = unique();
        long id = Sql.shared()
                .queryLong(
                        "insert into product (sku, name, price, currency) values (?, ?, 5, 'EUR') returning id",
                        unique(),
                        name);

        eventually("the product")
                .untilAsserted(
                        () -> Api.anonymous().get("/products/{id}", id).then().body("name", equalTo(name)));
        Api.anonymous().queryParam("q", name).get("/products").then().body("items.name", contains(name));
    }

    @Test
    void theServiceSkipsIdsThatAWriterChose() {
        long chosen = create() + 1;
        Sql.shared()
                .execute(
                        "insert into product (id, sku, name, price, currency) values (?, ?, 'Mug', 5, 'EUR')",
                        chosen,
                        unique());

        assertThat(create()).isGreaterThan(chosen);
    }

    @Test
    void onlyARealChangeMovesVersionAndTime() {
        long id = create();
        String first = Sql.shared().queryString("select updated_at from product where id = ?", id);
        String update =
                "update product set price = ?, version = 99 where id = ? returning version || ' ' || (updated_at > ?::timestamptz)";

        assertThat(Sql.shared().queryString(update, 10, id, first)).isEqualTo("1 false");
        assertThat(Sql.shared().queryString(update, 11, id, first)).isEqualTo("2 true");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "price = -1",
                "price = 'NaN'",
                "price = 1.005",
                "compare_at_price = 1.005",
                "currency = 'eur'",
                "sku = ''",
                "category = 'no-such-category'",
                "attributes = '[]'",
                "attributes = '{\"a\": 1}'",
                "attributes = '{\"a\": [\"b\"]}'",
                "tags = '{NULL}'",
                "tags = '{{a},{b}}'"
            })
    void theTableRefusesWhatTheApiCouldNotShow(String assignment) {
        long id = create();

        assertThatThrownBy(() -> Sql.shared().execute("update product set " + assignment + " where id = ?", id))
                .hasStackTraceContaining("violates");
    }

    @Test
    void theTableTakesEveryPriceThatTheApiTakes() {
        List<Currency> currencies = List.copyOf(Currency.getAvailableCurrencies());
        String codes = String.join(
                ",", currencies.stream().map(Currency::getCurrencyCode).toList());

        List<String> decimals =
                Sql.shared().queryStrings("select currency_decimals(unnest(string_to_array(?, ',')))", codes);

        for (int i = 0; i < currencies.size(); i++) {
            assertThat(Integer.parseInt(decimals.get(i)))
                    .as("%s", currencies.get(i))
                    .isGreaterThanOrEqualTo(currencies.get(i).getDefaultFractionDigits());
        }
    }
}
