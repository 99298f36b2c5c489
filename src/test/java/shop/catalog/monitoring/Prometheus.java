package shop.catalog.monitoring;

import cacheguard.support.ChildProcess;
import cacheguard.support.Ports;
import cacheguard.support.RedisServer;
import cacheguard.support.ScratchDirectory;
import cacheguard.support.ServiceProcess;
import cacheguard.support.Unchecked;
import com.fasterxml.jackson.databind.JsonNode;
import io.restassured.RestAssured;
import io.restassured.specification.RequestSpecification;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A real Prometheus and Redis exporter, with the project's own configuration aimed at one instance and one Redis. */
final class Prometheus implements AutoCloseable {

    private final int port = Ports.free();
    private final ScratchDirectory directory = new ScratchDirectory("prometheus");
    private final ChildProcess exporter;
    private final ChildProcess server;

    Prometheus(ServiceProcess service, RedisServer redis) {
        String exporterAddress = address(Ports.free());
        exporter = new ChildProcess(
                "redis-exporter-" + port,
                List.of(
                        "prometheus-redis-exporter",
                        "--redis.addr=" + redis.uri(),
                        "--web.listen-address=" + exporterAddress),
                Map.of());
        Path configuration = directory.path().resolve("prometheus.yaml");
        Unchecked.run(() -> Files.writeString(
                configuration,
                Files.readString(Definitions.SCRAPING)
                        .replace("_interval: 5s", "_interval: 1s")
                        .replace("/etc/prometheus/alerts.yaml", "" + Definitions.RULES.toAbsolutePath())
                        .replace(
                                "catalog-1:9000\", \"catalog-2:9000",
                                address(service.api().managementPort()))
                        .replace("redis-exporter:9121", exporterAddress)));
        server = new ChildProcess(
                "prometheus-" + port,
                List.of(
                        "prometheus",
                        "--config.file=" + configuration,
                        "--storage.tsdb.path=" + directory.path().resolve("data"),
                        "--web.listen-address=" + address(port)),
                Map.of());
        server.awaitReady(() -> request().get("/-/ready").statusCode() == 200);
    }

    /** The series that the query gives now. Fails if Prometheus refuses it. */
    JsonNode query(String promql) {
        JsonNode reply =
                request().formParam("query", promql).post("/api/v1/query").as(JsonNode.class);
        if (reply.has("error")) {
            throw new IllegalArgumentException(promql + ": " + reply.get("error"));
        }
        return reply.at("/data/result");
    }

    @Override
    public void close() {
        server.close();
        exporter.close();
        directory.close();
    }

    private RequestSpecification request() {
        return RestAssured.given().baseUri("http://" + Ports.HOST).port(port).basePath("");
    }

    private static String address(int port) {
        return Ports.HOST + ":" + port;
    }
}
