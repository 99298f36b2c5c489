package shop.catalog.http;

import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;

import cacheguard.ops.Operators;
import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.Roles;

/** What is private stays so, also after somebody who may see it has warmed the caches. */
@QuarkusTest
class NoLeakApiTest {

    private final String word = "w" + UUID.randomUUID().toString().replace("-", "");
    private final String secret = "s" + UUID.randomUUID().toString().replace("-", "");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noReadShowsAnUnpublishedProductOrItsStock(boolean oncePublished) {
        long id = createProduct(oncePublished);
        Api.admin().body(Map.of("onHand", 987_654)).put("/stock/" + id).then().statusCode(200);
        List<String> reads = List.of(
                "/products/" + id,
                "/products?ids=" + id,
                "/products?q=" + word,
                "/products?sku=" + word,
                "/products?group=" + word + "&collapse=group",
                "/products?tag=" + word + "&facets=brand,category",
                "/products?sort=newest&inStock=true",
                "/product-groups/" + word,
                "/stock/" + id,
                "/stock?ids=" + id,
                "/stock/" + id + "/movements");
        reads.forEach(read -> Api.anonymous().get(read));
        Api.admin()
                .body(Map.of("published", false))
                .patch("/products/" + id)
                .then()
                .statusCode(200);
        Api.admin()
                .get("/products/" + id + "?drafts=true")
                .then()
                .body(containsString(secret))
                .header("Cache-Control", "private, no-store");

        for (String read : reads) {
            for (String url : List.of(read, read + (read.contains("?") ? "&" : "?") + "drafts=true")) {
                Api.admin().get(url);
                assertHidden(Api.anonymous().get(url), url);
                assertHidden(Api.as("shopper", Roles.CHECKOUT, Roles.USER_ADMIN).get(url), url);
            }
        }
        assertProblem(Api.anonymous().get("/products/export"), 401);
        assertProblem(Api.as("shopper", Roles.CHECKOUT).get("/products/export"), 403);
        assertThat(refusedReservation(id)).isEqualTo(refusedReservation(Long.MAX_VALUE));
    }

    @Test
    void anotherPersonLearnsNotEvenWhetherAProfileExists() {
        Api.as(word)
                .body(Map.of("displayName", secret))
                .put("/users/" + word)
                .then()
                .statusCode(201);
        Api.as(word).get("/users/" + word).then().body(containsString(secret));
        Supplier<RequestSpecification> other = () -> Api.as(
                word.toUpperCase(Locale.ROOT),
                Roles.CATALOG_WRITER,
                Roles.STOCK_WRITER,
                Roles.CHECKOUT,
                Operators.ROLE);

        for (String call : List.of(
                "GET /users/%s",
                "GET /users?ids=%s",
                "PUT /users/%s",
                "PATCH /users/%s",
                "DELETE /users/%s",
                "GET /users/%s/contact",
                "PUT /users/%s/contact")) {
            assertProblem(send(Api.anonymous(), call, word), 401);
            String refusal =
                    assertProblem(send(other.get(), call, word), 403).extract().asString();
            assertThat(send(other.get(), call, "nobody").asString()).isEqualTo(refusal);
        }
    }

    private long createProduct(boolean published) {
        return Api.admin()
                .body(Map.of(
                        "sku",
                        word,
                        "name",
                        word + " " + secret,
                        "price",
                        5,
                        "currency",
                        "EUR",
                        "brand",
                        secret,
                        "group",
                        word,
                        "tags",
                        List.of(word),
                        "published",
                        published))
                .post("/products")
                .then()
                .statusCode(201)
                .extract()
                .jsonPath()
                .getLong("id");
    }

    private void assertHidden(Response response, String url) {
        assertThat(response.statusCode()).as(url).isIn(200, 401, 403, 404);
        assertThat(response.asString()).as(url).doesNotContain(secret, ":987654");
    }

    private static String refusedReservation(long id) {
        Response response = Api.as("shopper", Roles.CHECKOUT)
                .body(Map.of("lines", List.of(Map.of("productId", id, "quantity", 1))))
                .post("/reservations");
        assertThat(response.statusCode()).isBetween(400, 499);
        return response.asString().replaceAll("\\d+", "n");
    }

    private static Response send(RequestSpecification caller, String call, String id) {
        String[] methodAndPath = call.formatted(id).split(" ");
        boolean takesProfile = call.startsWith("P") && !call.endsWith("contact");
        return caller.body(takesProfile ? Map.of("displayName", "Lark") : Map.of())
                .request(methodAndPath[0], methodAndPath[1]);
    }
}
