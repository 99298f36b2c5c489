package shop.catalog.dictionary;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.support.Problems.assertInvalid;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.startsWith;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import io.restassured.response.Response;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shop.catalog.Roles;

@QuarkusTest
class DictionaryApiTest {

    private final String name = "d" + UUID.randomUUID();
    private final String path = "/dictionaries/" + name;

    @Test
    void aDictionaryLivesFromItsFirstEntryToItsLast() {
        assertProblem(Api.anonymous().get(path), 404).header("Cache-Status", startsWith("catalog; "));

        put("clothing", null).then().statusCode(201);
        put("hoodies", null).then().statusCode(201);
        put("hoodies", "clothing").then().statusCode(200).body("parent", equalTo("clothing"));
        Api.anonymous()
                .get(path)
                .then()
                .header("Cache-Control", "no-cache")
                .body("name", equalTo(name))
                .body("entries.code", contains("clothing", "hoodies"))
                .body("entries.parent", contains(null, "clothing"));

        assertProblem(delete("clothing"), 409).body("detail", containsString("children"));
        delete("hoodies").then().statusCode(204);
        delete("clothing").then().statusCode(204);
        assertProblem(delete("clothing"), 404);
        assertProblem(Api.anonymous().get(path), 404);
    }

    @Test
    void onlyAWriterWrites() {
        assertProblem(Api.anonymous().body(Map.of("label", "A")).put(path + "/entries/a"), 401);
        assertProblem(Api.as("someone", Roles.STOCK_WRITER).delete(path + "/entries/a"), 403);
    }

    @Test
    void theTagFollowsPlainSqlAndGuardsWrites() {
        put("a", null);
        String tag = Api.anonymous().get(path).header("ETag");
        Api.anonymous()
                .header("If-None-Match", tag)
                .get(path)
                .then()
                .statusCode(304)
                .header("ETag", tag);

        Sql.shared().execute("insert into dictionary_entry (dictionary, code, label) values (?, 'b', 'B')", name);

        eventually("the new entry")
                .until(() ->
                        Api.anonymous().header("If-None-Match", tag).get(path).statusCode() == 200);
        assertProblem(Api.admin().header("If-Match", tag).delete(path + "/entries/a"), 412);
        Api.admin()
                .header("If-Match", Api.anonymous().get(path).header("ETag"))
                .delete(path + "/entries/a")
                .then()
                .statusCode(204);
    }

    @Test
    void aParentMustExistAndCloseNoCycle() {
        assertInvalid(put("a", "absent"), "parent", "code of an entry");
        assertProblem(put("a", "a"), 409);
        put("a", null);
        put("b", "a");
        put("c", "b");
        assertProblem(put("a", "c"), 409);
    }

    @Test
    void aWriterWithoutASearchPathCanAddAChild() {
        put("clothing", null);

        Sql.shared()
                .execute(
                        "set search_path = ''; insert into public.dictionary_entry values ('%s', 'hats', 'Hats', 'clothing')"
                                .formatted(name));

        eventually("the child is seen")
                .untilAsserted(
                        () -> Api.anonymous().get(path).then().body("entries.code", contains("clothing", "hats")));
    }

    @Test
    void twoMovesCannotCloseACycleTogether() throws SQLException {
        put("a", null);
        put("b", null);
        try (Connection other = Sql.shared()
                .begin("update dictionary_entry set parent = 'b' where code = 'a' and dictionary = '" + name + "'")) {
            CompletableFuture<Response> move = CompletableFuture.supplyAsync(() -> put("b", "a"));
            eventually("the second move to wait")
                    .until(() -> Sql.shared()
                                    .queryLong(
                                            "select count(*) from pg_stat_activity where wait_event = 'advisory' and query like '%dictionary_lock%'")
                            > 0);
            other.commit();

            assertProblem(move.join(), 409);
        }
    }

    @Test
    void aCategoryInUseStays() {
        String entry = "/dictionaries/categories/entries/" + name;
        Api.admin().body(Map.of("label", "Mugs")).put(entry).then().statusCode(201);
        Sql.shared()
                .execute(
                        "insert into product (sku, name, price, currency, category) values (?, 'Mug', 5, 'EUR', ?)",
                        name,
                        name);

        assertProblem(Api.admin().delete(entry), 409).body("detail", containsString("in use"));
    }

    @Test
    void theListIsPagedCachedAndCurrent() {
        put("a", null);
        Api.admin().body(Map.of("label", "A")).put(path + "-2/entries/a");
        assertThat(listedSizes()).containsEntry(name, 1).containsEntry(name + "-2", 1);

        put("b", null);
        assertThat(listedSizes()).containsEntry(name, 2);
        eventually("a hit")
                .untilAsserted(() ->
                        Api.anonymous().get("/dictionaries").then().header("Cache-Status", "catalog; hit; detail=l1"));
        assertInvalid(Api.anonymous().get("/dictionaries/*"), "name", "letters");
    }

    @Test
    void aFullDictionaryTakesChangesButNoNewEntry() {
        Sql.shared()
                .execute(
                        "insert into dictionary_entry (dictionary, code, label) select ?, n, n from generate_series(1, 19999) n",
                        name);
        try {
            put("last", null).then().statusCode(201);
            assertProblem(put("more", null), 409);
            put("last", "1").then().statusCode(200);
        } finally {
            Sql.shared().execute("delete from dictionary_entry where dictionary = ?", name);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {'a', '"', 1, 0x8336, 0x1F375})
    void dictionariesGrowOnlyAsFarAsL1HoldsThem(int character) {
        Sql.shared()
                .execute(
                        "insert into dictionary_entry (dictionary, code, label) select ?, n, repeat(chr(?), 200) from generate_series(1, 500) n",
                        name,
                        character);
        try {
            resizeL1(1024L);
            put("1", null).then().statusCode(200);
            String refusal = assertProblem(put("last", null), 409).extract().path("detail");
            long needed = Long.parseLong(refusal.replaceAll(".* take (\\d+) bytes.*", "$1"));

            resizeL1(needed - 1);
            assertProblem(put("last", null), 409);
            resizeL1(needed);
            put("last", null).then().statusCode(201);
            assertProblem(Api.admin().body(Map.of("label", "Labels")).put(path + "/entries/last"), 409);
            assertProblem(Api.admin().body(Map.of("label", "A")).put(path + "-2/entries/a"), 409);

            assertThat(needed).isGreaterThan(Api.anonymous().get(path).asByteArray().length + 500L);
            eventually("a hit")
                    .untilAsserted(
                            () -> Api.anonymous().get(path).then().header("Cache-Status", "catalog; hit; detail=l1"));
        } finally {
            Sql.shared().execute("delete from dictionary_entry where dictionary = ?", name);
            resizeL1(null);
        }
    }

    private static void resizeL1(Long bytes) {
        Api.admin()
                .body("{\"l1Size\": " + bytes + "}")
                .patch("/admin/caches/dictionaries/policy")
                .then()
                .statusCode(200);
    }

    private static Map<String, Integer> listedSizes() {
        Map<String, Integer> sizes = new HashMap<>();
        String cursor = "";
        while (cursor != null) {
            JsonPath page = Api.anonymous()
                    .get("/dictionaries?limit=1&cursor=" + cursor)
                    .jsonPath();
            assertThat(sizes.put(page.getString("items[0].name"), page.getInt("items[0].size")))
                    .isNull();
            cursor = page.getString("next");
        }
        return sizes;
    }

    private Response put(String code, String parent) {
        return Api.as("editor", Roles.CATALOG_WRITER)
                .body(new EntryRequest("Label", parent))
                .put(path + "/entries/" + code);
    }

    private Response delete(String code) {
        return Api.admin().delete(path + "/entries/" + code);
    }
}
