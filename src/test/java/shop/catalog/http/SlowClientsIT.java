package shop.catalog.http;

import static cacheguard.support.Eventually.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static shop.catalog.http.RawClient.get;

import cacheguard.support.Call;
import cacheguard.support.Credentials;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.Reply;
import cacheguard.support.ServiceProcess;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Clients that read or send slowly, or not at all, against a 256 MB heap. All settings but one are as shipped. */
@Tag("idle")
class SlowClientsIT {

    private static final String API = "/api/v1";
    private static final String LARGE = API + "/products/1";
    private static final String SMALL = API + "/products/201";
    private static final String BATCH = "/products?ids="
            + IntStream.rangeClosed(1, 200).mapToObj(Integer::toString).collect(joining(","));

    private static PostgresServer postgres;
    private static RedisServer redis;
    private static ServiceProcess service;

    private final List<RawClient> clients = new ArrayList<>();

    @BeforeAll
    static void start() {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        Database database = postgres.createDatabase();
        service = new ServiceProcess(database, redis.uri())
                .shipped()
                .with("catalog.http.keep-alive", "3s")
                .start();
        database.sql().execute("""
                insert into product (id, sku, name, price, currency, description)
                select n, n, n, 1, 'EUR', case when n <= 200 then repeat('x', 65000) end from generate_series(1, 201) n""");
        for (int id = 1; id <= 201; id++) {
            Call read = Call.get("/products/" + id);
            eventually("the product").until(() -> read.sendTo(service).status() == 200);
        }
        eventually("the batch to be in memory")
                .until(() -> String.valueOf(
                                service.api().anonymous().head(BATCH).header("Cache-Status"))
                        .endsWith("l1"));
        eventually("a first write").until(() -> write() < 300);
    }

    @AfterAll
    static void stop() {
        service.close();
        redis.close();
        postgres.close();
    }

    @AfterEach
    void othersHaveNoticedNothing() throws IOException {
        assertOthersAreServed();
        for (RawClient client : clients) {
            client.close();
        }
        assertThat(service.log()).doesNotContain("OutOfMemory", "OutOfDirectMemory", "\"ERROR\"");
    }

    /** One test, so that the stall timeout is waited for once. */
    @Test
    void everyKindOfStalledClientIsCutOffButNoReaderOfTheFeed() throws IOException {
        String now = Call.get("/changes").sendTo(service).json().get("next").asText();
        CompletableFuture<Reply> waiting =
                Call.get("/changes?wait=30&after=" + now).beginOn(service);
        // These are too malformed to be routed.
        connect().force(get("/%zz").repeat(200_000));
        int management = service.api().managementPort();
        connect().offer(get(LARGE).repeat(7_000));
        connect().offer(get(SMALL).repeat(200_000));
        connect().offer(get(API + BATCH).repeat(100));
        connect().streams(LARGE, 100);
        connect().send(put(1000) + "{");
        connect(management).offer(get("/q/metrics").repeat(7_000));
        connect(management).streams("/q/metrics", 50);
        connect().send("GET / HTTP/1.1\r\nX-Never-Ends: 1");
        RawClient silent = connect();
        assertThat(silent.input().read()).isEqualTo(-1);

        eventually("all to be cut off").until(() -> {
            assertOthersAreServed();
            return cutOff() == clients.size();
        });
        assertThat(waiting.join().body()).startsWith("{\"items\":[],");
    }

    @Test
    void unreadBatchesMakeWayForASlowReader() throws IOException {
        RawClient honest = connect().send(get(API + BATCH));
        AtomicInteger left = new AtomicInteger(RawClient.length(honest.readHead()));
        InputStream body = honest.input();
        eventually("a part, at the pace of the polls")
                .until(() -> left.addAndGet(-body.readNBytes(200_000).length) < 8_000_000);

        for (int i = 0; i < 30; i++) {
            assertThat(connect().send(get(API + BATCH)).readHead()).startsWith("HTTP/1.1 200");
            left.addAndGet(-body.readNBytes(100_000).length);
        }

        assertThat(body.readNBytes(left.get()).length).isEqualTo(left.get());
        clients.remove(honest);
        honest.close();
        assertThat(cutOff()).isGreaterThanOrEqualTo(25);
    }

    @Test
    void unreadBatchesThatComeAtOnceAreBoundedOnEitherProtocol() throws IOException {
        for (int i = 0; i < 15; i++) {
            connect().send(get(API + BATCH));
            connect().streams(API + BATCH, 20);
        }

        eventually("most to be cut off").until(() -> cutOff() >= 25);
    }

    @Test
    void unfinishedBodiesHoldNoThreadAndBoundedMemory() throws IOException {
        String mostOfABody = put(1_000_000) + " ".repeat(900_000);
        for (int i = 0; i < 300; i++) {
            connect().offer(mostOfABody);
        }

        eventually("most to be cut off").until(() -> cutOff() >= 150);
    }

    @Test
    void aClientThatPipelinesAndReadsGetsEveryAnswerInOrder() throws IOException {
        String profile = "{\"displayName\": \"Owl\"}" + " ".repeat(300);
        String round = get(LARGE) + put(profile.length()) + profile + get(SMALL + "?drafts=false") + get(SMALL);
        RawClient client = connect().send(round.repeat(20) + get(LARGE).repeat(500));

        for (int i = 0; i < 20; i++) {
            assertThat(client.readAnswer()).contains("\"id\":1,");
            assertThat(client.readAnswer()).contains("Owl");
            assertThat(client.readAnswer()).contains("\"id\":201,");
            assertThat(client.readAnswer()).contains("\"id\":201,");
        }
        for (int i = 0; i < 500; i++) {
            assertThat(client.readAnswer()).contains("\"id\":1,").endsWith("}");
        }
        assertThat(client.send(get(SMALL)).readAnswer()).contains("\"id\":201,");
    }

    @Test
    void http2CarriesBodiesBatchesAndTheExport() throws Exception {
        HttpClient http2 = HttpClient.newHttpClient();
        HttpRequest.Builder request = HttpRequest.newBuilder()
                .header("Authorization", "Bearer " + Credentials.ADMIN_TOKEN)
                .header("Content-Type", "application/json");
        HttpRequest put = request.copy()
                .uri(service.api().uri("/users/owl"))
                .PUT(HttpRequest.BodyPublishers.ofString("{\"displayName\": \"Owl\"}"))
                .build();

        // The first one upgrades the connection.
        for (int i = 0; i < 2; i++) {
            assertThat(http2.send(put, HttpResponse.BodyHandlers.ofString()).body())
                    .contains("Owl");
        }
        for (String path : List.of(BATCH, BATCH, BATCH, BATCH, BATCH, "/products/export")) {
            HttpResponse<byte[]> response =
                    http2.send(request.uri(service.api().uri(path)).build(), HttpResponse.BodyHandlers.ofByteArray());
            assertThat(response.version()).isEqualTo(HttpClient.Version.HTTP_2);
            assertThat(response.body().length).isGreaterThan(13_000_000);
        }
    }

    private static void assertOthersAreServed() {
        service.api().anonymous().get("/products/1").then().statusCode(200);
        service.api().management().get("/q/health/live").then().statusCode(200);
        assertThat(write()).isEqualTo(200);
    }

    private static int write() {
        return service.api()
                .admin()
                .body("{\"displayName\": \"Lark\"}")
                .put("/users/lark")
                .statusCode();
    }

    private static String put(int length) {
        return "PUT " + API + "/users/owl HTTP/1.1\r\nHost: shop\r\nAuthorization: Bearer " + Credentials.ADMIN_TOKEN
                + "\r\nContent-Type: application/json\r\nContent-Length: " + length + "\r\n\r\n";
    }

    private long cutOff() {
        return clients.stream().filter(RawClient::isCutOff).count();
    }

    private RawClient connect() throws IOException {
        return connect(service.api().httpPort());
    }

    private RawClient connect(int port) throws IOException {
        RawClient client = new RawClient(port);
        clients.add(client);
        return client;
    }
}
