package shop.catalog.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.not;
import static shop.catalog.product.Products.body;
import static shop.catalog.product.Products.create;
import static shop.catalog.product.Products.patch;
import static shop.catalog.product.Products.unique;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuarkusTest
class ProductAccessApiTest {

    @ParameterizedTest
    @CsvSource({"POST, /products", "PUT, /products/1", "PATCH, /products/1", "DELETE, /products/1"})
    void writingTakesTheRole(String method, String path) {
        Api.anonymous().body(body()).request(method, path).then().statusCode(401);
        Api.as("clerk", "stock-writer")
                .body(body())
                .request(method, path)
                .then()
                .statusCode(403);
    }

    @Test
    void draftsShowOnlyToAWriterWhoAsks() {
        String secret = unique();
        long id = create("published", false, "name", secret, "brand", secret, "group", secret);

        for (String path : List.of(
                "/products/" + id + "?", "/products?ids=" + id + "&", "/products?facets=brand&q=" + secret + "&")) {
            Api.as("editor", "catalog-writer")
                    .get(path + "drafts=true")
                    .then()
                    .statusCode(200)
                    .header("Cache-Control", containsString("no-store"))
                    .body(containsString(secret));
            Api.anonymous().get(path + "drafts=true").then().statusCode(401);
            Api.as("clerk", "stock-writer").get(path + "drafts=true").then().statusCode(403);
            Api.anonymous().get(path + "drafts=false").then().body(not(containsString(secret)));
            Api.admin().get(path + "drafts=false").then().body(not(containsString(secret)));
        }
        Api.anonymous().get("/product-groups/{group}", secret).then().statusCode(404);
    }

    @Test
    void aWritersBatchNamesWhatIsMissingAsAnyBatchDoes() {
        String ids = Long.MAX_VALUE + "," + create();

        assertThat(Api.admin()
                        .queryParams("ids", ids, "drafts", true)
                        .get("/products")
                        .asString())
                .isEqualTo(
                        Api.anonymous().queryParam("ids", ids).get("/products").asString());
    }

    @Test
    void unpublishingHidesACachedProductAtOnce() {
        long id = create();
        Api.anonymous().get("/products/{id}", id).then().statusCode(200);

        patch(id, "{\"published\": false}").statusCode(200).body("published", equalTo(false));
        Api.anonymous().get("/products/{id}", id).then().statusCode(404);

        patch(id, "{\"published\": true}").statusCode(200);
        Api.anonymous().get("/products/{id}", id).then().statusCode(200);
    }
}
