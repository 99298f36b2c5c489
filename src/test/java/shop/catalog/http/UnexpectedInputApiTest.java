package shop.catalog.http;

import static cacheguard.support.Problems.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.support.Api;
import cacheguard.support.Credentials;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.product.Products;

/** Input that a call has no use for must not be dropped, since its sender meant something by it. */
@QuarkusTest
class UnexpectedInputApiTest {

    @Test
    void aBodyThatACallDoesNotTakeStopsIt() {
        long id = Products.create();
        String reservation = reserve(id);
        String line = "{\"lines\": [{\"productId\": " + id + ", \"quantity\": 1}]}";

        assertInvalid(Api.admin().body("{\"quantity\": 1}").post(reservation + "/confirm"), "quantity", "not a known");
        assertInvalid(Api.admin().body(line).post(reservation + "/release"), "body", "takes none");
        assertInvalid(Api.admin().body(line).delete("/products/" + id), "body", "takes none");
        assertInvalid(Api.admin().body("{\"keys\": [\"1\"]}").post("/admin/caches/products/flush"), "body", "none");
        Api.admin().get(reservation).then().body("status", equalTo("held"));
    }

    @Test
    void aChunkedBodyOnAHotReadIsRefusedToo() throws IOException {
        String path = "/api/v1/products/" + Products.create();
        try (RawClient client = new RawClient(Api.endpoint().httpPort())) {
            client.send(
                    "GET " + path + " HTTP/1.1\r\nHost: shop\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nx\r\n0\r\n\r\n");

            assertThat(client.readAnswer()).startsWith("HTTP/1.1 400").contains("takes none");
            assertThat(client.send(RawClient.get(path)).readAnswer()).startsWith("HTTP/1.1 200");
        }
    }

    @Test
    void aClientThatAsksBeforeItSendsIsToldToContinue() throws IOException {
        try (RawClient client = new RawClient(Api.endpoint().httpPort())) {
            client.send("PATCH /api/v1/products/" + Products.create() + " HTTP/1.1\r\nHost: shop\r\n"
                    + "Authorization: Bearer " + Credentials.ADMIN_TOKEN + "\r\nExpect: 100-continue\r\n"
                    + "Content-Type: application/json\r\nContent-Length: 2\r\n\r\n");

            assertThat(client.readHead()).startsWith("HTTP/1.1 100");
            assertThat(client.send("{}").readAnswer()).startsWith("HTTP/1.1 200");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", " { }\n", "null", "\"\""})
    void aBodyThatSaysNothingIsNone(String body) {
        Api.admin()
                .body(body)
                .post(reserve(Products.create()) + "/confirm")
                .then()
                .statusCode(200);
        // The document cannot say that {} stands for no body where a body must have a field.
        Api.unchecked()
                .admin()
                .body(body)
                .post("/admin/caches/dictionaries/reconcile")
                .then()
                .statusCode(200);
    }

    @ParameterizedTest
    @CsvSource({
        "/products?sku=, sku, blank",
        "/products?sku, sku, blank",
        "/products?sku=a&sku=%20, sku, blank",
        "/products?category=, category, blank",
        "/products?maxPrice=, maxPrice, blank",
        "/products?inStock=, inStock, blank",
        "/stock?ids=, ids, blank",
        "/admin/audit?limit=, limit, blank",
        "/products?skus=a, skus, not a parameter",
        "/products?sku%5B%5D=a, sku[], not a parameter",
        "/products/export?category=mugs, category, takes none",
        "/stock/1/movements?reason=set, reason, not a parameter",
        "/products?maxPrice=9&maxPrice=5, maxPrice, once",
        "/products?q=a&q=b, q, once",
        "/dictionaries?limit=1&limit=2, limit, once"
    })
    void aFilterThatWouldBeLostIsRefused(String url, String field, String cause) {
        assertInvalid(Api.admin().urlEncodingEnabled(false).get(url), field, cause);
    }

    @Test
    void aWriteRefusesAParameterThatItDoesNotKnow() {
        String path = "/products/" + Products.create();

        assertInvalid(Api.admin().delete(path + "?dryRun=true"), "dryRun", "not a parameter");
        Api.admin().get(path).then().statusCode(200);
    }

    @Test
    void trackingParametersAndAnEmptySearchBoxAreHarmless() {
        long id = Products.create();
        for (String url : List.of(
                "/products/" + id + "?utm_source=mail&ref=&ref=friend",
                "/products?utm_source=&gclid=1&_=1700000000",
                "/products?q=&cursor=")) {
            Api.anonymous().get(url).then().statusCode(200);
        }
    }

    private static String reserve(long product) {
        Products.stock(product, 5, true);
        return "/reservations/"
                + Api.admin()
                        .body(Map.of("lines", List.of(Map.of("productId", product, "quantity", 2))))
                        .post("/reservations")
                        .path("id");
    }
}
