package shop.catalog.product.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;
import static shop.catalog.bulk.Bulk.item;
import static shop.catalog.bulk.Bulk.mug;
import static shop.catalog.bulk.Bulk.statuses;
import static shop.catalog.product.Products.create;
import static shop.catalog.product.Products.unique;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.ExtractableResponse;
import io.restassured.response.Response;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shop.catalog.bulk.Bulk;
import shop.catalog.product.ProductRequest;
import shop.catalog.product.Products;

@QuarkusTest
class ProductBulkApiTest {

    private final Sql sql = Sql.shared();
    private final String sku = unique();

    @Test
    void itemsAreDecidedInTheirOrder() {
        JsonNode outcomes = Bulk.products()
                .send(
                        item(sku, "'price': 5"),
                        item(sku, "'name': 'Mug', 'price': 5.001, 'currency': 'EUR'"),
                        item(sku, "'name': 'Mug', 'price': 5, 'currency': 'EUR', 'category': 'unheard-of'"),
                        mug(sku),
                        item(sku, "'price': 12.5, 'version': 1"),
                        item(sku, "'price': 13, 'version': 1"),
                        item(sku, "'published': false"),
                        item(sku, "'brand': 'Harbour'"));

        assertThat(statuses(outcomes)).containsExactly(404, 400, 400, 201, 200, 409, 200, 200);
        assertThat(outcomes).allSatisfy(outcome -> {
            assertThat(outcome.get("sku").asText()).isEqualTo(sku);
            assertThat(outcome.hasNonNull("problem"))
                    .isEqualTo(outcome.get("status").asInt() >= 400);
        });
        assertThat(sql.queryString("select concat_ws(' ', price, published, brand) from product where sku = ?", sku))
                .isEqualTo("12.50 f Harbour");
    }

    /** Each patch goes to one product alone, and to its twin as an item. */
    @Test
    void anItemDoesWhatItsSingleCallDoes() {
        String category = Products.category();
        List<String> patches = List.of(
                "'name': 'Caf\\u00e9 \\\\ \\ud83c\\udf75'",
                "'price': 19.9, 'compareAtPrice': 25",
                "'currency': 'JPY'",
                "'currency': 'KWD'",
                "'description': 'Two\\nlines', 'brand': 'Harbour', 'group': '" + unique() + "'",
                "'category': '" + category + "'",
                "'category': 'unheard-of'",
                "'attributes': {'Colour': 'red', 'Size': 'M'}, 'tags': ['a,b', '{c}', 'NULL'], 'images': ['/a.jpg']",
                "'attributes': {'Size': null}, 'brand': '', 'compareAtPrice': null, 'tags': null",
                "'sale': {'price': 9.125, 'endsAt': '2090-01-01T01:00:00+01:00'}, 'prices': {'GBP': {'price': 8}}",
                "'currency': 'GBP'",
                "'sale': null, 'prices': {'GBP': {'sale': {'price': 7}}, 'JPY': {'price': 900}}",
                "'prices': null",
                "'name': null",
                "'price': '5'",
                "'price': 19.90, 'version': 1",
                "'price': 20, 'version': 1",
                "'id': 1, 'published': false");
        long single = create();
        long twin = create("sku", sku);

        for (String patch : patches) {
            ExtractableResponse<Response> alone =
                    Products.patch(single, "{" + patch.replace('\'', '"') + "}").extract();
            JsonNode outcome = Bulk.products().send(item(sku, patch)).get(0);

            assertThat(outcome.get("status").asInt()).as(patch).isEqualTo(alone.statusCode());
            if (alone.statusCode() >= 400) {
                assertThat(outcome.get("problem")).as(patch).isEqualTo(alone.as(JsonNode.class));
            }
            assertThat(fields(twin)).as(patch).isEqualTo(fields(single));
        }
        assertThat(String.join("", patches))
                .contains(names(ProductRequest.class).stream().skip(1).toList());
        assertThat(names(ProductBulkRequest.Item.class)).isEqualTo(names(ProductRequest.class));
    }

    @Test
    void aNewProductHasEveryFieldThatWasSent() {
        long single = create(
                "compareAtPrice",
                12,
                "description",
                "Blue",
                "category",
                Products.category(),
                "brand",
                "Harbour",
                "group",
                unique(),
                "attributes",
                Map.of("Size", "M"),
                "tags",
                List.of("a"),
                "images",
                List.of("/a.jpg"),
                "published",
                false);

        Bulk.products().send(fields(single).put("sku", sku).toString());

        assertThat(fields(sql.queryLong("select id from product where sku = ?", sku)))
                .isEqualTo(fields(single));
    }

    @Test
    void onlyWhatChangedIsOutdatedAndTheAnswerWaitsUntilItIs() {
        List<String> skus = Bulk.skus(sku, 600);
        Bulk.products().send(skus.stream().map(Bulk::mug).toList());
        List<String> ids = sql.queryStrings("select id from product where starts_with(sku, ?) order by id", sku);
        Api.anonymous().get("/products/" + ids.get(599)).then().body("sku", equalTo(skus.get(599)));
        long position = sql.queryLong("select max(position) from cache_change");
        List<String> items = new ArrayList<>(skus.stream().map(Bulk::mug).toList());
        items.set(599, item(skus.get(599), "'price': 11"));

        assertThat(statuses(Bulk.products().send(items))).containsOnly(200);

        Api.anonymous().get("/products/" + ids.get(599)).then().body("price", equalTo(11f));
        assertThat(sql.queryStrings(
                        "select key from cache_change where position > ? and domain = 'products'", position))
                .containsExactly(ids.get(599));
        sql.execute("delete from product where starts_with(sku, ?)", sku);
    }

    @Test
    void productsTooLargeToReadTogetherTakeMoreSteps() {
        sql.execute("""
                insert into product (sku, name, price, currency, description, published)
                select ? || '-' || n, 'Book', 1, 'EUR', repeat('x', 65000), false from generate_series(0, 69) n""", sku);

        JsonNode outcomes = Bulk.products()
                .key(sku)
                .send(Bulk.skus(sku, 70).stream()
                        .map(each -> item(each, "'price': 2"))
                        .toList());

        assertThat(statuses(outcomes)).containsOnly(200);
        assertThat(sql.execute("delete from product where starts_with(sku, ?) and price = 2 and version = 2", sku))
                .isEqualTo(70);
    }

    private static ObjectNode fields(long id) {
        return Api.admin()
                .get("/products/{id}?drafts=true", id)
                .as(ObjectNode.class)
                .without(List.of("id", "sku", "updatedAt"));
    }

    private static List<String> names(Class<? extends Record> type) {
        return Stream.of(type.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
    }
}
