package shop.catalog.http;

import static cacheguard.support.Problems.assertInvalid;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.product.Products;

/** RFC 9110, section 13, on every kind of call. */
@QuarkusTest
class PreconditionsApiTest {

    private static final String MATCH = "If-Match";
    private static final String NONE_MATCH = "If-None-Match";
    private static final String OTHER = "\"other\"";
    private static final String LONG_AGO = "Sun, 06 Nov 1994 08:49:37 GMT";
    private static final Map<String, String> OWL = Map.of("displayName", "Owl");

    @Test
    void aReadIsJudgedByIfMatchAndThenByIfNoneMatch() {
        String group = Products.unique();
        long id = Products.create("group", group);
        for (String path : List.of(
                "/product-groups/" + group,
                "/products/" + id,
                "/products/" + id + "?drafts=true",
                "/products?ids=" + id)) {
            String tag = tagOf(path);

            with(NONE_MATCH, OTHER + ", W/" + tag).get(path).then().statusCode(304);
            with(NONE_MATCH, OTHER).header(NONE_MATCH, tag).get(path).then().statusCode(304);
            with(NONE_MATCH, "*").head(path).then().statusCode(304).header("ETag", tag);
            with(NONE_MATCH, "\"a,*,b\"").get(path).then().statusCode(200);
            with(MATCH, OTHER).header(MATCH, tag).get(path).then().statusCode(200);
            with(MATCH, "*").header(NONE_MATCH, tag).get(path).then().statusCode(304);
            assertProblem(with(MATCH, OTHER).header(NONE_MATCH, tag).get(path), 412);
            with("If-Modified-Since", "Fri, 01 Jan 2100 00:00:00 GMT")
                    .get(path)
                    .then()
                    .statusCode(200);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/admin/caches", "/products/export"})
    void aReadWithNoTagMatchesOnlyTheStar(String path) {
        assertProblem(with(MATCH, OTHER).get(path), 412);
        with(NONE_MATCH, "*").get(path).then().statusCode(304);
        with(MATCH, "*").header(NONE_MATCH, OTHER).get(path).then().statusCode(200);
    }

    @Test
    void whatIsAbsentIsA404WhateverThePrecondition() {
        assertProblem(with(MATCH, OTHER).get("/products/987654321"), 404);
        assertProblem(with(MATCH, OTHER).delete("/products/987654321"), 404);
        assertProblem(with(MATCH, OTHER).delete("/dictionaries/categories/entries/" + Products.unique()), 404);
    }

    @Test
    void ifNoneMatchStarCreatesAndNeverOverwrites() {
        String user = "/users/" + Products.unique();
        String entries = "/dictionaries/" + Products.unique() + "/entries/";
        Map<String, String> entry = Map.of("label", "Small");
        long id = Products.create();

        with(NONE_MATCH, "*").body(OWL).put(user).then().statusCode(201);
        with(NONE_MATCH, "*").body(entry).put(entries + "s").then().statusCode(201);
        assertProblem(with(MATCH, "*").body(entry).put(entries + "m"), 412);
        with(NONE_MATCH, "*").body(entry).put(entries + "m").then().statusCode(201);

        Map.of(
                        user,
                        OWL,
                        user + "/contact",
                        Map.of(),
                        entries + "s",
                        entry,
                        "/products/" + id,
                        Products.body(),
                        "/stock/" + id,
                        Map.of("onHand", 1))
                .forEach((path, body) ->
                        assertProblem(with(NONE_MATCH, "*").body(body).put(path), 412));
        assertProblem(with(NONE_MATCH, "*").delete(user), 412);
        with(MATCH, "*").delete(entries + "m").then().statusCode(204);
        with(MATCH, "*").delete(entries + "s").then().statusCode(204);
    }

    @Test
    void aWriteReadsListsRepeatedLinesAndWeakTags() {
        String path = "/products/" + Products.create();
        String tag = tagOf(path);

        assertProblem(
                with(NONE_MATCH, OTHER)
                        .header(NONE_MATCH, "W/" + tag)
                        .body("{}")
                        .patch(path),
                412);
        assertProblem(with(MATCH, tag).header(NONE_MATCH, tag).body("{}").patch(path), 412);
        assertProblem(with(MATCH, "").body("{}").patch(path), 412);
        assertInvalid(with(NONE_MATCH, "unquoted").body("{}").patch(path), NONE_MATCH, "quotes");
        with(MATCH, OTHER).header(MATCH, tag).body("{}").patch(path).then().statusCode(200);
        with(MATCH, OTHER + ", W/" + tag)
                .header(NONE_MATCH, OTHER)
                .delete(path)
                .then()
                .statusCode(204);
    }

    @Test
    void aProductIsComparedByDateUnlessThereIsATag() {
        String path = "/products/" + Products.create();
        String since = "If-Unmodified-Since";

        assertProblem(with(since, LONG_AGO).delete(path), 412);
        with(since, "Fri, 01 Jan 2100 00:00:00 GMT")
                .body("{}")
                .patch(path)
                .then()
                .statusCode(200);
        with(since, "x".repeat(100)).body("{}").patch(path).then().statusCode(200);
        with(since, LONG_AGO).header(MATCH, tagOf(path)).delete(path).then().statusCode(204);
    }

    @Test
    void aReservationMovesOnlyFromTheStateThatWasRead() {
        long id = Products.create();
        Products.stock(id, 5, true);
        String path = "/reservations/"
                + Api.admin()
                        .body(Map.of("lines", List.of(Map.of("productId", id, "quantity", 1))))
                        .post("/reservations")
                        .path("id");

        for (String move : List.of("/confirm", "/release", "/extend")) {
            assertProblem(with(MATCH, OTHER).post(path + move), 412);
            assertProblem(with(NONE_MATCH, "*").post(path + move), 412);
        }
        with(MATCH, tagOf(path)).post(path + "/confirm").then().statusCode(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {MATCH, NONE_MATCH})
    void aWriteWithNothingToCompareRefuses(String header) {
        assertProblem(with(header, OTHER).body(Products.body()).post("/products"), 412);
        assertProblem(with(header, OTHER).body("{}").post("/reservations"), 412);
        assertProblem(with(header, OTHER).contentType("text/csv").body("sku\n").post("/products/import"), 412);
        assertProblem(with(header, "*").put("/admin/caches/products/pins/1"), 412);
        assertProblem(Api.anonymous().header(header, OTHER).body("{}").post("/products"), 401);
    }

    @Test
    void anOutdatedVersionCannotUndoAColleaguesChange() {
        long id = Products.create();
        String path = "/products/" + id;
        String first = Api.admin().get(path).asString();
        Products.patch(id, "{\"price\": 12}").statusCode(200);

        assertProblem(Api.admin().body(first).put(path), 409).body("field", equalTo("version"));
        Products.patch(id, "{\"version\": 1, \"name\": \"Cup\"}").statusCode(409);

        // The same price, however it is spelt, is no change.
        Products.patch(id, "{\"version\": 1, \"price\": 12.0}").statusCode(200).body("version", equalTo(2));
        Products.patch(id, "{\"version\": 2, \"name\": \"Cup\"}").statusCode(200);
        assertThat(Api.admin().get(path).asString()).contains("\"price\":12.00", "Cup");
    }

    private static RequestSpecification with(String header, String value) {
        return Api.admin().header(header, value);
    }

    private static String tagOf(String path) {
        return Api.admin().get(path).then().statusCode(200).extract().header("ETag");
    }
}
