package shop.catalog.ops;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.support.Problems.assertInvalid;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.path.json.JsonPath;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuarkusTest
class PagingApiTest {

    @Test
    void cachesComeByName() {
        assertThat(pages("caches?limit=2", "name"))
                .containsExactly(
                        List.of("dictionaries", "product-groups"), List.of("products", "stock"), List.of("users"));
        assertThat(pages("caches?limit=5", "name")).hasSize(1);
    }

    @Test
    void clientsComeWorstFirstAndThenByName() {
        // A name that sorts before the address, so only the rate can put the address first.
        String prefix = "0-" + UUID.randomUUID();
        List<String> blocked = List.of(prefix + "a", prefix + "b", prefix + "c");
        blocked.forEach(client ->
                Api.admin().put("/admin/clients/{client}/block", client).then().statusCode(204));
        try {
            eventually("the listing").untilAsserted(() -> {
                Api.anonymous().get("/products/9000000000003").then().statusCode(404);
                assertThat(pages("clients?limit=1", "client"))
                        .doesNotHaveDuplicates()
                        .containsSubsequence(
                                List.of("127.0.0.1"),
                                blocked.subList(0, 1),
                                blocked.subList(1, 2),
                                blocked.subList(2, 3));
            });
        } finally {
            blocked.forEach(client -> Api.admin().delete("/admin/clients/{client}/block", client));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"/admin/caches", "/admin/clients"})
    void refusesABadLimitOrCursor(String list) {
        assertInvalid(Api.admin().get(list + "?limit=201"), "limit", "200");
        assertInvalid(Api.admin().get(list + "?cursor=e30"), "cursor", "earlier page");
    }

    private static List<List<String>> pages(String list, String field) {
        List<List<String>> pages = new ArrayList<>();
        for (String cursor = ""; cursor != null; ) {
            JsonPath page = Admin.get(list + "&cursor=" + cursor).extract().jsonPath();
            pages.add(page.getList("items." + field, String.class));
            cursor = page.getString("next");
        }
        return pages;
    }
}
