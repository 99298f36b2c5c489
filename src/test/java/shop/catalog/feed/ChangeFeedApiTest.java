package shop.catalog.feed;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.support.Problems.assertInvalid;
import static cacheguard.support.Problems.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import shop.catalog.Roles;
import shop.catalog.product.Products;

/** Other tests' reservations may expire at any moment, so no test here counts on the absence of an availability. */
@QuarkusTest
class ChangeFeedApiTest {

    private final Sql sql = Sql.shared();

    @Test
    void namesWhatChangedOnceAndNoProfile() {
        Feed feed = reader();
        String name = Products.unique();
        long id = Products.create();
        Products.patch(id, "{\"price\": 11}").statusCode(200);
        Api.admin()
                .body(Map.of("displayName", "Owl"))
                .put("/users/" + name)
                .then()
                .statusCode(201);
        Api.admin()
                .body(Map.of("label", "Small"))
                .put("/dictionaries/{name}/entries/s", name)
                .then()
                .statusCode(201);

        assertThat(withoutStock(feed.next())).containsExactly("product " + id, "dictionary " + name);
        assertThat(withoutStock(feed.next())).isEmpty();

        sql.execute("delete from product where id = ?", id);
        assertThat(withoutStock(feed.next())).containsExactly("product " + id);
    }

    @Test
    void onlyAWriterHearsOfADraftOrItsStock() {
        Feed reader = reader();
        Feed writer = new Feed(Api.endpoint(), Roles.CATALOG_WRITER);
        long id = Products.create("published", false);
        long shown = Products.create();
        Products.stock(id, 5, true);
        Products.stock(shown, 5, true);

        assertThat(reader.next())
                .contains("availability " + shown)
                .doesNotContain("product " + id, "availability " + id);
        assertThat(writer.next()).contains("product " + id, "availability " + id);

        for (boolean published : List.of(true, false)) {
            sql.execute("update product set published = ? where id = ?", published, id);
            assertThat(withoutStock(reader.next())).containsExactly("product " + id);
        }
        sql.execute("delete from product where id = ?", id);
        assertThat(reader.next()).doesNotContain("product " + id, "availability " + id);
    }

    @Test
    void aPageIsBoundedAndReachesPastAnyNumberOfOtherChanges() {
        Feed feed = reader();
        sql.execute("insert into cache_pending_change select 'others', n, false from generate_series(1, 20100) n");
        // Gives those their positions first.
        reader();
        sql.execute(
                "insert into cache_pending_change select 'dictionaries', 'd' || n, false from generate_series(1, 1005) n");

        List<String> items = new ArrayList<>(feed.take(feed.ask("&limit=2")));
        assertThat(items).hasSizeBetween(1, 2);
        for (List<String> page = feed.next(); !page.isEmpty(); page = feed.next()) {
            assertThat(page).hasSizeLessThanOrEqualTo(1000);
            items.addAll(page);
        }
        assertThat(withoutStock(items)).hasSize(1005).doesNotHaveDuplicates();
    }

    @Test
    void anItemWithoutAnIdStandsForItsWholeType() {
        Feed feed = reader();
        sql.execute("select cache_log_domain('dictionaries', false)");

        assertThat(withoutStock(feed.next())).containsExactly("dictionary");
    }

    @Test
    void aWaitEndsWithAChange() {
        Feed feed = reader();
        CompletableFuture<Response> answer = CompletableFuture.supplyAsync(() -> feed.ask("&wait=30"));
        eventually("it waits").until(() -> answer.isDone() || Api.endpoint().metric("catalog_feed_waiting") == 1);
        Products.create();

        assertThat(feed.take(answer.join())).isNotEmpty();
    }

    @Test
    void takesTheRoleOfAReaderOrAWriter() {
        assertProblem(Api.anonymous().get("/changes"), 401);
        assertProblem(
                Api.as("till", Roles.CHECKOUT, Roles.STOCK_WRITER, Roles.USER_ADMIN)
                        .get("/changes"),
                403);
        assertProblem(Api.as("follower", Roles.CATALOG_READER).get("/products?drafts=true"), 403);
    }

    @Test
    void badInputIsRefusedByName() {
        assertInvalid(Api.admin().get("/changes?wait=31"), "wait", "between 0 and 30");
        assertInvalid(Api.admin().get("/changes?wait=-1"), "wait", "between 0 and 30");
        assertInvalid(Api.admin().get("/changes?limit=1001"), "limit", "between 1 and 1000");
        assertInvalid(Api.admin().get("/changes?after=42"), "after", "'next'");
        assertInvalid(Api.admin().get("/changes?after=e30"), "after", "'next'");
        // Taking either for "from now" would lose changes without a word.
        assertInvalid(Api.admin().get("/changes?after="), "after", "blank");
        assertInvalid(Api.admin().get("/changes?cursor=e30"), "cursor", "after");
    }

    private static Feed reader() {
        return new Feed(Api.endpoint(), Roles.CATALOG_READER);
    }

    private static List<String> withoutStock(List<String> items) {
        return items.stream().filter(item -> !item.startsWith("availability")).toList();
    }
}
