package shop.catalog.product;

import static cacheguard.support.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.equalTo;

import cacheguard.async.Futures;
import cacheguard.support.Database;
import cacheguard.support.Endpoint;
import cacheguard.support.Http;
import cacheguard.support.PostgresServer;
import cacheguard.support.Problems;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.response.Response;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** One instance with the shipped timeouts and a 256 MB heap, on more than that heap holds. */
class LargeProductsIT {

    private static final int MEBIBYTE = 1 << 20;
    private static final String DESCRIPTION = "repeat('Linen. ', 9285)";

    private static PostgresServer postgres;
    private static RedisServer redis;
    private static Database database;
    private static ServiceProcess service;
    private static Endpoint api;

    /** Products 1 to 300 have nearly a mebibyte, 301 to 500 just fit Redis, and the rest are variants of 65 KB. */
    @BeforeAll
    static void startOnLargeProducts() {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        database = postgres.createDatabase();
        Flyway.configure()
                .dataSource(database.jdbcUrl(), database.user(), database.password())
                .locations("filesystem:db-migrations")
                .load()
                .migrate();
        database.sql().execute("""
                insert into product (id, sku, name, price, currency, description, group_code, images)
                select n, 'L-' || n, 'Large', 1, 'EUR', %s, case when n > 500 then 'huge' else 'big-' || n %% 10 end,
                    array_fill(repeat('x', 2048), array[case when n <= 300 then 450 when n <= 500 then 200 else 0 end])
                from generate_series(1, 2548) n""".formatted(DESCRIPTION));
        service = new ServiceProcess(database, redis.uri()).shipped().start();
        api = service.api();
    }

    @AfterAll
    static void stop() {
        String log = service.log();
        service.close();
        redis.close();
        postgres.close();
        assertThat(log).doesNotContain("OutOfMemoryError");
    }

    @Test
    void aHugeGroupIsCutAndCached() {
        eventually("it is served from memory").untilAsserted(() -> {
            Response group = api.anonymous().get("/product-groups/huge");

            group.then()
                    .statusCode(200)
                    .header("Cache-Status", "catalog; hit; detail=l1")
                    .body("truncated", equalTo(true), "items[0].id", equalTo(501));
            assertThat(group.asByteArray().length).isBetween(3 * MEBIBYTE, 4 * MEBIBYTE);
        });
    }

    @Test
    void aPageEndsEarlyAndTheNextGoesOn() {
        JsonNode first = page("");
        int size = first.get("items").size();

        assertThat(size).isBetween(2, 20);
        assertThat(page("&cursor=" + first.get("next").asText())
                        .at("/items/0/id")
                        .asInt())
                .isEqualTo(size + 1);
    }

    @Test
    void aBatchBeyondItsLimitIsRefusedAndOneWithinItIsWhole() {
        for (int first : List.of(101, 301)) {
            eventually("the refusal")
                    .untilAsserted(() -> Problems.assertInvalid(
                            batch(first, 200),
                            "ids",
                            "must name values of at most 16777216 bytes in all; ask for fewer at a time"));
        }
        eventually("the whole batch")
                .untilAsserted(() -> assertThat(batch(1001, 200)
                                .then()
                                .statusCode(200)
                                .extract()
                                .as(JsonNode.class)
                                .get("items"))
                        .hasSize(200));
    }

    @Test
    void aRushOnAllOfThemLeavesTheInstanceServing() {
        Stream<String> groups = IntStream.range(0, 10).mapToObj(n -> "/product-groups/big-" + n);
        Stream<String> products = IntStream.rangeClosed(301, 500).mapToObj(id -> "/products/" + id);

        assertSurvivesRush(api, "GET", Stream.concat(groups, products));
    }

    @Test
    void aRushOnLargePagesLeavesAnInstanceWithOneCoreServing() {
        String page = "/products?group=huge&limit=200&maxPrice=";
        try (ServiceProcess oneCore = new ServiceProcess(database, redis.uri())
                .shipped()
                .with("JAVA_TOOL_OPTIONS", "-XX:ActiveProcessorCount=1")
                .start()) {
            eventually("the items are cached")
                    .untilAsserted(
                            () -> oneCore.api().anonymous().get(page + 1).then().statusCode(200));

            // No bodies, or a busy machine would make this a slow client, which is cut off.
            assertSurvivesRush(oneCore.api(), "HEAD", IntStream.range(2, 300).mapToObj(price -> page + price));

            assertThat(oneCore.log()).doesNotContain("OutOfMemoryError");
        }
    }

    private static void assertSurvivesRush(Endpoint instance, String method, Stream<String> paths) {
        List<CompletableFuture<HttpResponse<Void>>> reads = paths.map(path -> Http.CLIENT.sendAsync(
                        HttpRequest.newBuilder(instance.uri(path))
                                .method(method, HttpRequest.BodyPublishers.noBody())
                                .build(),
                        HttpResponse.BodyHandlers.discarding()))
                .toList();

        assertThat(Futures.all(reads).join())
                .extracting(HttpResponse::statusCode)
                .contains(200)
                .isSubsetOf(200, 503);
        eventually("a read")
                .untilAsserted(
                        () -> instance.anonymous().get("/products/2548").then().statusCode(200));
    }

    private static JsonNode page(String cursor) {
        return eventually("a page")
                .until(
                        () -> api.anonymous().get("/products?limit=200&sort=price" + cursor),
                        page -> page.statusCode() == 200)
                .as(JsonNode.class);
    }

    private static Response batch(int first, int count) {
        return api.anonymous()
                .queryParam(
                        "ids",
                        IntStream.range(first, first + count)
                                .mapToObj(Integer::toString)
                                .collect(joining(",")))
                .get("/products");
    }
}
