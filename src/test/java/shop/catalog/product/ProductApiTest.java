package shop.catalog.product;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.nullValue;
import static shop.catalog.product.Products.body;
import static shop.catalog.product.Products.create;
import static shop.catalog.product.Products.patch;
import static shop.catalog.product.Products.post;
import static shop.catalog.product.Products.unique;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ProductApiTest {

    @Test
    void aCreatedProductReadsBackTheSame() {
        Map<String, Object> sent = body(
                "description",
                "Holds 3 dl.",
                "category",
                Products.category(),
                "brand",
                "Åhus",
                "group",
                unique(),
                "attributes",
                Map.of("size", "M", "colour", "blue"),
                "tags",
                List.of("a,b", "\"c\"", "NULL"),
                "images",
                List.of("https://shop.example/1.jpg"));
        Response created = Api.admin().body(sent).post("/products");
        long id = created.then().statusCode(201).extract().jsonPath().getLong("id");
        Response read = read(id);

        assertThat(created.header("Location")).endsWith("/api/v1/products/" + id);
        assertThat(read.asString()).isEqualTo(created.asString()).contains("\"price\":10.00");
        assertThat(read.header("ETag")).isEqualTo(created.header("ETag"));
        sent.remove("price");
        assertThat(read.jsonPath().<String, Object>getMap(""))
                .containsAllEntriesOf(sent)
                .containsEntry("published", true)
                .containsEntry("version", 1);
        Api.anonymous()
                .header("If-None-Match", read.header("ETag"))
                .get("/products/{id}", id)
                .then()
                .statusCode(304);
    }

    @Test
    void putReplacesEveryField() {
        long id = create("brand", "Harbour");
        read(id);

        Api.admin()
                .body(body("name", "Tall mug"))
                .put("/products/{id}", id)
                .then()
                .statusCode(200);

        read(id).then().body("name", equalTo("Tall mug"), "brand", nullValue(), "version", equalTo(2));
    }

    @Test
    void sendingBackWhatWasReadChangesNothing() {
        long id = create("tags", List.of("sale"), "attributes", Map.of("size", "M"));
        String before = read(id).asString();

        Api.admin()
                .body(before)
                .put("/products/{id}", id)
                .then()
                .statusCode(200)
                .body(equalTo(before));
    }

    @Test
    void patchMergesAndKeepsPricesExact() {
        long id = create("brand", "Harbour", "attributes", Map.of("size", "M", "colour", "blue"));

        patch(id, """
                {"price": 999999999999.99, "brand": null, "attributes": {"size": null, "fit": "slim"}}""").statusCode(200);

        read(id).then()
                .body(containsString("\"price\":999999999999.99"))
                .body("name", equalTo("Plain mug"), "brand", nullValue())
                .body("attributes", equalTo(Map.of("colour", "blue", "fit", "slim")));
    }

    @Test
    void aPatchIsJudgedByItsResult() {
        long id = create("price", 9.5);

        patch(id, "{\"currency\": \"JPY\"}").statusCode(400).body(containsString("price"));
        patch(id, "{\"name\": null}").statusCode(400).body(containsString("name"));
        patch(id, "{\"price\": 1.0000000000000000001}").statusCode(400).body(containsString("decimals"));
        read(id).then().body("version", equalTo(1));
    }

    @Test
    void aDeletedProductIsGoneForEveryMethod() {
        long id = create();
        Products.stock(id, 5, true);
        read(id);

        Api.admin().delete("/products/{id}", id).then().statusCode(204);

        read(id).then().statusCode(404);
        patch(id, "{}").statusCode(404);
        Api.admin().body(body()).put("/products/{id}", id).then().statusCode(404);
        Api.admin().delete("/products/{id}", id).then().statusCode(404);
    }

    @Test
    void aHeldProductCannotBeDeleted() {
        long id = create();
        Products.stock(id, 5, true);
        Products.hold(id, 1);

        Api.admin().delete("/products/{id}", id).then().statusCode(409).body(containsString("reservation"));
        read(id).then().statusCode(200);
    }

    @Test
    void aSkuBelongsToOneProduct() {
        String sku = unique();
        create("sku", sku);

        post("sku", sku).statusCode(409).body(containsString("sku"));
        patch(create(), "{\"sku\": \"" + sku + "\"}").statusCode(409);
    }

    @Test
    void aCategoryInUseCannotBeDeleted() {
        String category = Products.category();
        create("category", category);

        Api.admin()
                .delete("/dictionaries/categories/entries/{code}", category)
                .then()
                .statusCode(409);
    }

    @Test
    void anOutdatedTagStopsEveryWrite() {
        long id = create();
        String tag = read(id).header("ETag");
        Sql.shared().execute("update product set price = 11 where id = ?", id);

        for (String method : List.of("PUT", "PATCH", "DELETE")) {
            Api.admin()
                    .header("If-Match", tag)
                    .body(method.equals("DELETE") ? Map.of() : body())
                    .request(method, "/products/{id}", id)
                    .then()
                    .statusCode(412);
        }
        eventually("the new price")
                .untilAsserted(() -> read(id).then().body("version", equalTo(2), "price", equalTo(11f)));
    }

    @Test
    void ofTwoWritersWithOneTagOnlyOneWins() throws SQLException {
        long id = create();
        String tag = read(id).header("ETag");
        Supplier<Integer> put = () -> Api.admin()
                .header("If-Match", tag)
                .body(body())
                .put("/products/{id}", id)
                .statusCode();

        assertThat(race(id, put, put)).containsExactlyInAnyOrder(200, 412);
    }

    @Test
    void racingPatchesOfDifferentFieldsBothLast() throws SQLException {
        long id = create();

        race(id, () -> patch(id, "{\"brand\": \"Harbour\"}"), () -> patch(id, "{\"name\": \"Cup\"}"));

        read(id).then().body("brand", equalTo("Harbour"), "name", equalTo("Cup"), "version", equalTo(3));
    }

    @Test
    void aBatchKeepsTheOrderAsked() {
        long first = create();
        long second = create();

        var batch = Api.anonymous()
                .queryParam("ids", second + "," + Long.MAX_VALUE + "," + first)
                .get("/products")
                .jsonPath();

        assertThat(batch.getList("items.id", Long.class)).containsExactly(second, first);
        assertThat(batch.getList("missing", Long.class)).containsExactly(Long.MAX_VALUE);
    }

    @Test
    void aGroupFollowsItsVariants() {
        String group = "été 100% " + unique();
        Api.anonymous().get("/product-groups/{group}", group).then().statusCode(404);
        create("group", group, "name", "Small");
        long large = create("group", group, "name", "Large");
        Api.anonymous()
                .get("/product-groups/{group}", group)
                .then()
                .body("group", equalTo(group), "items.name", contains("Small", "Large"));

        patch(large, "{\"group\": null}").statusCode(200);

        Api.anonymous()
                .get("/product-groups/{group}", group)
                .then()
                .body("items.name", contains("Small"), "truncated", equalTo(false));
    }

    @Test
    void anOversizedGroupSaysThatItIsCut() {
        String group = unique();
        Sql.shared()
                .execute(
                        "insert into product (sku, name, price, currency, group_code) select ? || n, 'Bolt', 1, 'EUR', ? from generate_series(1, 2048) n",
                        group,
                        group);
        create("group", group);

        Api.anonymous()
                .get("/product-groups/{group}", group)
                .then()
                .body("items.size()", equalTo(2048), "truncated", equalTo(true));
    }

    private static Response read(long id) {
        return Api.anonymous().get("/products/{id}", id);
    }

    /** Holds the row until both calls wait for it. */
    private static <T> List<T> race(long id, Supplier<T> one, Supplier<T> other) throws SQLException {
        try (Connection holder = Sql.shared().begin("select from product where id = " + id + " for update")) {
            List<CompletableFuture<T>> calls = Stream.of(one, other)
                    .map(call -> CompletableFuture.supplyAsync(call, task -> new Thread(task).start()))
                    .toList();
            eventually("both calls wait")
                    .until(() -> Sql.shared()
                                    .queryLong(
                                            "select count(*) from pg_stat_activity where wait_event in ('transactionid', 'tuple') and query like '%product%'")
                            == 2);
            holder.commit();
            return calls.stream().map(CompletableFuture::join).toList();
        }
    }
}
