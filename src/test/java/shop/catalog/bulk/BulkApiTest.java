package shop.catalog.bulk;

import static cacheguard.support.Problems.assertInvalid;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static shop.catalog.bulk.Bulk.item;
import static shop.catalog.bulk.Bulk.mug;
import static shop.catalog.bulk.Bulk.statuses;
import static shop.catalog.product.Products.unique;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import com.fasterxml.jackson.databind.JsonNode;
import io.quarkus.test.junit.QuarkusTest;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What both bulk writes have in common: the body, the roles and retries. */
@QuarkusTest
class BulkApiTest {

    private final String sku = unique();

    @Test
    void aMalformedItemCostsOnlyItself() {
        List<String> malformed = List.of(
                "null",
                "7",
                "'text'",
                "[{'sku': 'a'}]",
                "{}",
                "{'sku': 5}",
                "{'sku': 'a\\u0000'}",
                "{'sku': 'a\\ud800'}",
                item(sku, "'sku': '" + sku + "'"),
                item(sku, "'colour': '}'"),
                item(sku, "'price': 1e999999999"),
                item(sku, "'price': " + "1".repeat(2000)),
                item(sku, "'name': '" + "n".repeat(200_001) + "'"),
                item(sku, "'tags': " + "[".repeat(20) + "]".repeat(20)));

        for (boolean products : List.of(true, false)) {
            String good = products ? mug(sku) : item(sku, "'delta': 1");
            JsonNode outcomes = (products ? Bulk.products() : Bulk.stock())
                    .key(unique())
                    .send(Stream.of(List.of(good), malformed, List.of(good))
                            .flatMap(List::stream)
                            .toList());

            assertThat(statuses(outcomes).subList(1, malformed.size() + 1)).containsOnly(400);
            assertThat(statuses(outcomes)).startsWith(products ? 201 : 200).endsWith(200);
            assertThat(outcomes.at("/1/sku").isNull()).isTrue();
            assertThat(outcomes.at("/9/sku").asText()).isEqualTo(sku);
            assertThat(outcomes.at("/10/problem/errors/0/field").asText()).isEqualTo("colour");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                            | body  | JSON object
            []                            | body  | JSON object
            {}                            | items | list
            {"items": null}               | items | list
            {"items": [], "dryRun": true} | body  | no other field
            {"items": [], "items": []}    | body  | once
            {"items": []} {}              | body  | one JSON object
            {"items": [{"sku": "a"}       | body  | well-formed
            {"items": [{"sku": a}]}       | body  | well-formed
            """)
    void aBodyWhoseItemsCannotBeToldApartIsRefusedWhole(String body, String field, String cause) {
        assertInvalid(Api.admin().body(body).post("/products/bulk"), field, cause);
    }

    @Test
    void outerSpacesOfASkuCountOnlyWhereTheyAreStored() {
        String padded = sku + " ";
        String old = " " + sku;
        Sql.shared().execute("insert into product (sku, name, price, currency) values (?, 'Mug', 1, 'EUR')", old);

        assertThat(statuses(Bulk.products().send(mug(padded), mug(sku), item(old, "'price': 2"))))
                .containsExactly(201, 200, 200);
        assertThat(statuses(Bulk.products().send(item(padded, "'price': 3")))).containsExactly(200);
        assertThat(statuses(Bulk.stock().send(item(old, "'onHand': 2"), item(padded, "'onHand': 3"))))
                .containsOnly(200);

        assertThat(Sql.shared().queryStrings("""
                        select concat_ws('|', sku, price, on_hand) from product left join stock on product_id = id
                        where trim(sku) = ? order by id""", sku)).containsExactly(old + "|2.00|2", sku + "|3.00|3");
    }

    @Test
    void eachCallTakesTheRoleOfItsSingleCalls() {
        assertProblem(new Bulk("/products/bulk", Api.anonymous()).post(List.of()), 401);
        assertProblem(new Bulk("/products/bulk", Api.as("erp", "stock-writer")).post(List.of()), 403);
        assertProblem(new Bulk("/stock/bulk", Api.as("erp", "catalog-writer")).post(List.of()), 403);
    }

    @Test
    void aRetryGetsTheFirstAnswerAndAnotherRequestWithItsKeyIsRefused() {
        String key = unique();
        JsonNode first = Bulk.products().key(key).send(mug(sku), item(sku, "'price': -1"));
        Bulk.products().send(item(sku, "'price': 11"));

        assertThat(Bulk.products().key(key).send(mug(sku), "{ 'price':-1,'sku':'" + sku + "' }"))
                .isEqualTo(first);
        assertThat(statuses(first)).containsExactly(201, 400);
        assertThat(Sql.shared().queryString("select price from product where sku = ?", sku))
                .isEqualTo("11.00");
        assertProblem(Bulk.products().key(key).post(List.of(mug(sku))), 422);
        assertProblem(Bulk.stock().key(key).post(List.of(mug(sku), item(sku, "'price': -1"))), 422);
    }

    @Test
    void retriesThatOvertakeEachOtherApplyEveryItemOnce() {
        Bulk.products().send(mug(sku));
        List<String> deliveries = Collections.nCopies(501, item(sku, "'delta': 1"));
        List<String> prices = Stream.iterate(1, price -> price + 1)
                .limit(501)
                .map(price -> item(sku, "'price': " + price))
                .toList();

        List<CompletableFuture<JsonNode>> tries = Stream.of(1, 2)
                .flatMap(attempt -> Stream.of(
                        Bulk.begin(() -> Bulk.stock().key(sku + "s").send(deliveries)),
                        Bulk.begin(() -> Bulk.products().key(sku + "p").send(prices))))
                .toList();

        assertThat(tries).allSatisfy(each -> assertThat(statuses(each.join())).containsOnly(200));
        assertThat(Sql.shared().queryString("""
                        select concat_ws(' ', on_hand, price, version) from product join stock on product_id = id
                        where sku = ?""", sku)).isEqualTo("501 501.00 3");
    }
}
