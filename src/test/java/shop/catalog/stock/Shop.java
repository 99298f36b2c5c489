package shop.catalog.stock;

import static cacheguard.support.Eventually.eventually;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Api;
import cacheguard.support.Credentials;
import cacheguard.support.Endpoint;
import cacheguard.support.Http;
import cacheguard.support.Sql;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.restassured.response.ValidatableResponse;
import io.restassured.specification.RequestSpecification;
import java.math.BigDecimal;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The inventory calls that tests make, against one instance and its database. */
record Shop(Endpoint api, Sql sql) {

    record Line(long productId, long quantity) {}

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
        return api.admin()
                .body(Map.of("onHand", onHand, "tracked", tracked))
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
        assertThat(stock(product).statusCode(200).extract().as(StockLevel.class))
                .extracting(StockLevel::onHand, StockLevel::reserved, StockLevel::available)
                .containsExactly(onHand, reserved, Math.max(0, onHand - reserved));
    }

    /** Checks the figures that the API shows, and that the ledger and the held lines add up to them. */
    void assertTotals(long product, long onHand, long reserved) {
        assertLevel(product, onHand, reserved);
        assertThat(sql.queryStrings("""
                        select coalesce(sum(delta), 0) from stock_movement where product_id = ?
                        union all
                        select coalesce(sum(quantity), 0) from reservation_line join reservation on id = reservation_id
                        where product_id = ? and status = 'HELD'
                        """, product, product))
                .as("ledger and held lines")
                .containsExactly(Long.toString(onHand), Long.toString(reserved));
    }
}
