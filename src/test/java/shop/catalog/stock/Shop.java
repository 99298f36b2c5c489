package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cacheguard.support.Api;
import cacheguard.support.Credentials;
import cacheguard.support.Endpoint;
import cacheguard.support.Http;
import cacheguard.support.Sql;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import java.math.BigDecimal;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The inventory calls that tests make, against one instance and its database. */
record Shop(Endpoint api, Sql sql) {

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Line(long productId, long quantity, @Nullable String location) {

        Line(long productId, long quantity) {
            this(productId, quantity, null);
        }
    }

    record Reply(int status, String body) {}

    private static final ObjectMapper JSON = new ObjectMapper();

    static Shop shared() {
        return new Shop(Api.endpoint(), Sql.shared());
    }

    static Map<String, Object> order(Line... lines) {
        return Map.of("lines", List.of(lines));
    }

    static String newKey() {
        return UUID.randomUUID().toString();
    }

    static List<CompletableFuture<Reply>> many(int count, IntFunction<CompletableFuture<Reply>> request) {
        return IntStream.range(0, count).mapToObj(request).toList();
    }

    static Map<Integer, Long> statuses(List<CompletableFuture<Reply>> replies) {
        return replies.stream().collect(groupingBy(reply -> reply.join().status(), counting()));
    }

    /** Creates a product that has never been stocked. */
    long product(boolean published) {
        return api.admin()
                .body(Map.of(
                        "sku",
                        UUID.randomUUID(),
                        "name",
                        "Mug",
                        "price",
                        new BigDecimal("12.50"),
                        "currency",
                        "EUR",
                        "published",
                        published))
                .post("/products")
                .then()
                .statusCode(201)
                .extract()
                .jsonPath()
                .getLong("id");
    }

    long stocked(long onHand) {
        long product = product(true);
        set(product, onHand, true).statusCode(200);
        return product;
    }

    ValidatableResponse set(long product, long onHand, boolean tracked) {
        return set(product, null, onHand, tracked);
    }

    ValidatableResponse set(long product, @Nullable String location, long onHand, boolean tracked) {
        return api.admin()
                .body(at(location, Map.of("onHand", onHand, "tracked", tracked)))
                .put("/stock/{id}", product)
                .then();
    }

    ValidatableResponse adjust(long product, long delta) {
        return adjust(api.admin(), product, delta);
    }

    ValidatableResponse adjust(RequestSpecification caller, long product, long delta) {
        return caller.body(Map.of("delta", delta, "reason", "recount"))
                .post("/stock/{id}/adjustments", product)
                .then();
    }

    ValidatableResponse adjust(long product, @Nullable String location, long delta) {
        return api.admin()
                .body(at(location, Map.of("delta", delta, "reason", "recount")))
                .post("/stock/{id}/adjustments", product)
                .then();
    }

    ValidatableResponse transfer(long product, String from, String to, long quantity) {
        return api.admin()
                .body(Map.of("from", from, "to", to, "quantity", quantity))
                .post("/stock/{id}/transfers", product)
                .then();
    }

    /** Creates a location whose code begins so. */
    String location(String prefix) {
        String code = prefix + "-" + newKey();
        sql.execute("insert into dictionary_entry (dictionary, code, label) values ('locations', ?, 'Depot')", code);
        return code;
    }

    StockLevel level(long product) {
        return stock(product).statusCode(200).extract().as(StockLevel.class);
    }

    ValidatableResponse stock(long product) {
        return api.anonymous().get("/stock/{id}", product).then();
    }

    ValidatableResponse reserve(Line... lines) {
        return api.admin().body(order(lines)).post("/reservations").then();
    }

    /** Returns the id of a new reservation. */
    String hold(long product, long quantity) {
        return reserve(new Line(product, quantity)).statusCode(201).extract().path("id");
    }

    ValidatableResponse reservation(String id) {
        return api.admin().get("/reservations/{id}", id).then();
    }

    ValidatableResponse move(String id, String action) {
        return api.admin().post("/reservations/{id}/{action}", id, action).then();
    }

    ValidatableResponse changeLines(String id, Line... lines) {
        return api.admin()
                .body(order(lines))
                .put("/reservations/{id}/lines", id)
                .then();
    }

    ValidatableResponse confirm(String id, Line... lines) {
        return api.admin()
                .body(order(lines))
                .post("/reservations/{id}/confirm", id)
                .then();
    }

    ValidatableResponse takeBack(String id, Line... lines) {
        return api.admin()
                .body(order(lines))
                .post("/reservations/{id}/returns", id)
                .then();
    }

    ValidatableResponse movements(long product) {
        return api.admin().get("/stock/{id}/movements", product).then().statusCode(200);
    }

    String sku(long product) {
        return sql.queryString("select sku from product where id = ?", product);
    }

    /** Makes a hold's time run out. */
    void lapse(String id) {
        sql.execute("update reservation set expires_at = now() where id = ?::uuid", id);
    }

    CompletableFuture<Reply> reserveAsync(String key, Line... lines) {
        return postAsync("/reservations", key, order(lines));
    }

    CompletableFuture<Reply> postAsync(String path, String key, Object body) {
        return sendAsync("POST", path, key, body);
    }

    CompletableFuture<Reply> changeLinesAsync(String id, Line... lines) {
        return sendAsync("PUT", "/reservations/" + id + "/lines", newKey(), order(lines));
    }

    private CompletableFuture<Reply> sendAsync(String method, String path, String key, Object body) {
        HttpRequest request = HttpRequest.newBuilder(api.uri(path))
                .header("Authorization", "Bearer " + Credentials.ADMIN_TOKEN)
                .header("Content-Type", "application/json")
                .header("Idempotency-Key", key)
                .timeout(Duration.ofMinutes(3))
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(
                                JSON.valueToTree(body).toString()))
                .build();
        return Http.CLIENT
                .sendAsync(request, HttpResponse.BodyHandlers.ofString())
                .thenApply(response -> new Reply(response.statusCode(), response.body()));
    }

    Connection lockStock(long product) {
        return sql.begin("select from stock where product_id = " + product + " for update");
    }

    /** Leaves out the change log's own calls, which take turns at a lock all the time. */
    long blockedConnections() {
        return sql.queryLong("""
                select count(*) from pg_stat_activity
                where datname = current_database() and wait_event_type = 'Lock' and query !~ 'cache_(sync|prune)'""");
    }

    void awaitBlocked(int connections) {
        eventually("connections that wait for a lock").until(() -> blockedConnections() >= connections);
    }

    void awaitQueued(int writes) {
        eventually("queued writes").until(() -> api.metric("catalog_stock_writes_waiting") >= writes);
    }

    void assertLevel(long product, long onHand, long reserved) {
        assertThat(level(product))
                .extracting(StockLevel::onHand, StockLevel::reserved, StockLevel::available)
                .containsExactly(onHand, reserved, Math.max(0, onHand - reserved));
    }

    /** Checks the figures that the API shows, and that the ledger and the held lines add up to them. */
    void assertTotals(long product, long onHand, long reserved) {
        assertLevel(product, onHand, reserved);
        assertThat(assertBalanced(product)).isEqualTo(onHand + " " + reserved);
    }

    /** Checks each location against its ledger and its held lines, and returns the stored totals. */
    String assertBalanced(long product) {
        assertThat(sql.queryStrings("""
                        select location from (
                            select product_id, location, -on_hand as units, -reserved as held from stock_level
                            union all
                            select product_id, location, delta, 0 from stock_movement
                            union all
                            select product_id, location, 0, quantity
                            from reservation_line join reservation on id = reservation_id where status = 'HELD') sides
                        where product_id = ? group by location having sum(units) <> 0 or sum(held) <> 0""", product))
                .as("locations that differ from their ledger or their held lines")
                .isEmpty();
        return sql.queryString(
                "select coalesce(sum(on_hand) || ' ' || sum(reserved), '0 0') from stock_level where product_id = ?",
                product);
    }

    void assertRefused(String statement, String state) {
        assertThatThrownBy(() -> sql.execute(statement), "%s", statement)
                .cause()
                .isInstanceOfSatisfying(
                        SQLException.class,
                        refusal -> assertThat(refusal.getSQLState()).isEqualTo(state));
    }

    private static Map<String, Object> at(@Nullable String location, Map<String, Object> fields) {
        Map<String, Object> body = new HashMap<>(fields);
        if (location != null) {
            body.put("location", location);
        }
        return body;
    }
}
