package shop.catalog.product.transfer;

import static cacheguard.support.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import cacheguard.support.Credentials;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Transfers that end badly. The lane has one connection, so any that is not freed would block the next. */
class BrokenTransferIT {

    private static final String EXPORTING =
            "from pg_stat_activity where xact_start is not null and query like 'select id, sku,%'";
    private static final String IMPORTING =
            "from pg_stat_activity where xact_start is not null and query like 'copy staged%'";
    private static final String HEADER = "sku,name,price,currency\n";

    private static PostgresServer postgres;
    private static RedisServer redis;
    private static ServiceProcess service;
    private static Sql sql;

    @BeforeAll
    static void start() {
        postgres = PostgresServer.started();
        redis = RedisServer.started();
        Database database = postgres.createDatabase();
        sql = database.sql();
        service = new ServiceProcess(database, redis.uri())
                .with("catalog.transfer.stall-timeout", "6s")
                .with("catalog.origin.bulk.connections", "1")
                .start();
        // Far more than the sockets' buffers hold.
        sql.execute("""
                insert into product (sku, name, price, currency, images)
                select n, 'Poster', 1, 'EUR', array[repeat('x', 40000)] from generate_series(1, 1500) n""");
    }

    @AfterAll
    static void stop() {
        service.close();
        redis.close();
        postgres.close();
    }

    @ParameterizedTest(name = "disconnects: {0}")
    @ValueSource(booleans = {true, false})
    void anUploadThatStopsImportsNothing(boolean disconnects) throws IOException {
        String body = HEADER + "half,Half,1,EUR\n" + "\n".repeat(20_000);
        abandon("POST", "/products/import", "Content-Length: 99999\r\n\r\n" + body, IMPORTING, disconnects);

        assertThat(sql.queryLong("select count(*) from product where sku = 'half'"))
                .isZero();
    }

    @ParameterizedTest(name = "disconnects: {0}")
    @ValueSource(booleans = {true, false})
    void aDownloadThatStopsFreesItsConnection(boolean disconnects) throws IOException {
        abandon("GET", "/products/export", "\r\n", EXPORTING, disconnects);
    }

    @ParameterizedTest
    @EnumSource
    void anExportThatFailsMidwayDoesNotLookComplete(HttpClient.Version version) throws Exception {
        try (InputStream body = export(version)) {
            assertThat(sql.queryLong("select count(pg_terminate_backend(pid)) " + EXPORTING))
                    .isOne();

            assertThatIOException().isThrownBy(() -> body.transferTo(OutputStream.nullOutputStream()));
        }
        assertLaneIsFree();
    }

    @Test
    void productsThatOutweighTheHeapGoInAndComeOut() throws Exception {
        // Each variant inherits the article's 250 images, which take 1.5 MB.
        String file = "Handle,Title,Variant SKU,Variant Price,Image Src\n"
                + IntStream.range(0, 250)
                        .mapToObj(n ->
                                "heavy,Mural,heavy-%d,%s,%d%s\n".formatted(n, n < 180 ? "1" : "", n, "茶".repeat(2000)))
                        .collect(joining());
        try {
            new Shop().send(service.api().admin(), "currency=EUR", file).statusCode(200);

            try (InputStream body = export(HttpClient.Version.HTTP_1_1)) {
                assertThat(body.transferTo(OutputStream.nullOutputStream())).isGreaterThan(256L << 20);
            }
        } finally {
            sql.execute("delete from product where group_code = 'heavy'");
        }
    }

    private static InputStream export(HttpClient.Version version) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(service.api().uri("/products/export"))
                .header("Authorization", "Bearer " + Credentials.ADMIN_TOKEN)
                .version(version)
                .build();
        return HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofInputStream())
                .body();
    }

    private static void abandon(String method, String path, String rest, String sessions, boolean disconnects)
            throws IOException {
        URI uri = service.api().uri(path);
        try (Socket socket = new Socket(uri.getHost(), uri.getPort())) {
            String head = "%s %s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer %s\r\nContent-Type: text/csv\r\n"
                    .formatted(method, uri.getPath(), uri.getAuthority(), Credentials.ADMIN_TOKEN);
            socket.getOutputStream().write((head + rest).getBytes(UTF_8));
            eventually("the transfer starts").until(() -> sql.queryLong("select count(*) " + sessions) == 1);
            if (disconnects) {
                socket.close();
            }
            eventually("its transaction ends").until(() -> sql.queryLong("select count(*) " + sessions) == 0);
            assertLaneIsFree();
        }
    }

    private static void assertLaneIsFree() {
        new Shop().send(service.api().admin(), "", HEADER + "~,Whole,1,EUR\n").statusCode(200);
    }
}
