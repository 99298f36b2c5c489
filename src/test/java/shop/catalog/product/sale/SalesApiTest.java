package shop.catalog.product.sale;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalTo;
import static shop.catalog.product.Products.create;
import static shop.catalog.product.Products.patch;
import static shop.catalog.product.Products.unique;

import cacheguard.support.Api;
import cacheguard.support.Sql;
import io.quarkus.test.junit.QuarkusTest;
import io.restassured.response.Response;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Sales that start and end with no call from anyone. */
@QuarkusTest
class SalesApiTest {

    private final Sql sql = Sql.shared();

    /** What was read and cached shortly before a moment. */
    private record Before(Response product, long position) {}

    @Test
    void aSaleStartsAndEndsInEveryCopyAndLeavesTheVersionAlone() {
        String group = unique();
        long id = create("group", group);
        Before before = shortlyBefore(moment -> {
            Map<String, Object> ending = Map.of("price", 6, "endsAt", moment.toString());
            Api.admin()
                    .body(Map.of(
                            "sale", Map.of("price", 7, "startsAt", moment.toString()),
                            "prices", Map.of("GBP", Map.of("price", 9, "sale", ending))))
                    .patch("/products/{id}", id)
                    .then()
                    .statusCode(200);
            Api.anonymous().get("/product-groups/{group}", group);
            return new Before(read(id), position());
        });
        before.product().then().body("currentPrice", equalTo(10f), "prices.GBP.currentPrice", equalTo(6f));
        String tag = before.product().header("ETag");

        awaitPrice(id, 7);

        Api.anonymous()
                .header("If-None-Match", tag)
                .get("/products/{id}", id)
                .then()
                .statusCode(200)
                .body("prices.GBP.currentPrice", equalTo(9f))
                .body("version", equalTo(before.product().path("version")))
                .body("updatedAt", equalTo(before.product().path("updatedAt")));
        eventually("the group")
                .untilAsserted(() -> Api.anonymous()
                        .get("/product-groups/{group}", group)
                        .then()
                        .body("items.currentPrice", contains(7f)));
        Api.admin()
                .header("If-Match", tag)
                .body("{}")
                .patch("/products/{id}", id)
                .then()
                .statusCode(412);
        // As a second instance would. The write then changes nothing, but has whatever was logged numbered.
        sql.execute("select sale_log_due()");
        patch(id, before.product().asString()).statusCode(200);
        assertThat(timesLogged("products", id, before.position())).isOne();
    }

    @Test
    void aSaleInPlainSqlStartsWhileAWriterHoldsItsRow() throws SQLException {
        long id = create();
        long draft = create("published", false);
        Before before = shortlyBefore(moment -> {
            sql.execute(
                    "update product set sale_price = 7, sale_starts_at = ?::timestamptz where id in (?, ?)",
                    moment.toString(),
                    id,
                    draft);
            // Any answered write shows all that was committed before it.
            patch(id, "{}").statusCode(200);
            return new Before(read(id), position());
        });
        before.product().then().body("currentPrice", equalTo(10f));

        try (Connection writer = sql.begin("update product set sale_starts_at = '2099-01-01' where id = " + id)) {
            awaitPrice(id, 7);
            writer.rollback();
        }
        assertThat(timesLogged("product-drafts", draft, before.position())).isOne();
        assertThat(timesLogged("products", draft, before.position())).isZero();
    }

    @Test
    void aSaleThatIsCommittedAfterTheWatchHasPassedItsStartShows() throws SQLException {
        long id = create();
        try (Connection writer = sql.begin(
                "update product set sale_price = 7, sale_starts_at = clock_timestamp() + '100 ms' where id = " + id)) {
            sql.execute("select pg_sleep(0.1)");
            sql.execute("select sale_log_due()");
            read(id).then().body("currentPrice", equalTo(10f));
            writer.commit();
        }
        awaitPrice(id, 7);
    }

    @Test
    void aSaleThatIsMovedOrRemovedLeavesNoMomentBehind() {
        long id = create(
                "sale", Map.of("price", 7, "startsAt", "2098-01-01T00:00:00Z", "endsAt", "2099-01-01T00:00:00Z"));
        String years =
                "select extract(year from moment at time zone 'UTC') from sale_moment where product_id = ? order by 1";

        patch(id, """
                {"sale": {"startsAt": "2020-01-01T00:00:00Z"},
                 "prices": {"GBP": {"price": 1, "sale": {"price": 1, "startsAt": "2097-01-01T00:00:00Z", "endsAt": "2099-01-01T00:00:00Z"}}}}""");
        assertThat(sql.queryStrings(years, id)).containsExactly("2097", "2099");

        Api.admin().delete("/products/{id}", id).then().statusCode(204);
        assertThat(sql.queryStrings(years, id)).isEmpty();
    }

    /** In a transaction that is never committed, so that no other test loses its copies. */
    @Test
    void tooManyProductsAreLoggedAsTheWholeDomainAlsoWhenTheClockWasSetBack() throws SQLException {
        Map<String, Object> sale = Map.of("price", 7, "startsAt", "2090-01-01T00:00:00Z");
        create("sale", sale);
        create("sale", sale);

        try (Connection watch = sql.begin("update sale_watch set logged_until = '2090-01-02'; select sale_log_due(1)");
                Statement statement = watch.createStatement()) {
            assertThat(statement.executeUpdate(
                            "delete from cache_pending_change where key is null and writer = pg_current_xact_id()"))
                    .isEqualTo(3);
        }
    }

    private Before shortlyBefore(Function<Instant, Before> preparation) {
        return Moments.ahead(Duration.ofSeconds(1), moment -> {
            // The moment of a try that was too slow must be logged before this one counts.
            sql.execute("select sale_log_due()");
            return preparation.apply(moment);
        });
    }

    private long position() {
        return sql.queryLong("select max(position) from cache_change");
    }

    private long timesLogged(String domain, long id, long after) {
        return sql.queryLong(
                "select count(*) from cache_change where position > ? and domain = ? and key = ?::text",
                after,
                domain,
                id);
    }

    private static void awaitPrice(long id, float price) {
        eventually("the new price").untilAsserted(() -> read(id).then().body("currentPrice", equalTo(price)));
    }

    private static Response read(long id) {
        return Api.anonymous().get("/products/{id}", id);
    }
}
