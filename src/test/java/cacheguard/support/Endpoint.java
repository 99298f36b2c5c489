package cacheguard.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.RestAssured;
import io.restassured.config.RestAssuredConfig;
import io.restassured.filter.Filter;
import io.restassured.http.ContentType;
import io.restassured.specification.RequestSpecification;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The two ports of one running service, and requests to them. */
public record Endpoint(int httpPort, int managementPort, List<Filter> checks) {

    private static final String BASE_PATH = "/api/v1";
    private static final String ORIGIN = "http://" + Ports.HOST;

    static Endpoint onFreePorts() {
        return new Endpoint(Ports.free(), Ports.free(), List.of());
    }

    Endpoint checkedBy(Filter check) {
        return new Endpoint(httpPort, managementPort, List.of(check));
    }

    public RequestSpecification anonymous() {
        return on(httpPort).basePath(BASE_PATH).contentType(ContentType.JSON).filters(checks);
    }

    public RequestSpecification admin() {
        return bearer(Credentials.ADMIN_TOKEN);
    }

    /** With a signed JWT that has this subject and these roles. */
    public RequestSpecification as(String subject, String... roles) {
        return bearer(Credentials.token(subject, roles));
    }

    public RequestSpecification bearer(String token) {
        return anonymous().header("Authorization", "Bearer " + token);
    }

    /** For {@code /q/health} and {@code /q/metrics}. */
    public RequestSpecification management() {
        return on(managementPort).basePath("");
    }

    /** The full address of an API path such as {@code /products/1}, for other HTTP clients. */
    public URI uri(String path) {
        return URI.create(ORIGIN + ":" + httpPort + BASE_PATH + path);
    }

    /** A domain as the names of its copies in Redis have it. */
    public String redisName(String domain) {
        return admin().get("/admin/caches/" + domain)
                .then()
                .statusCode(200)
                .extract()
                .path("redisName");
    }

    /** The sum of a metric's series that have all these labels, each written {@code name=value}; 0 if none has. */
    public double metric(String name, String... labels) {
        Reply metrics = poll("/q/metrics");
        assertThat(metrics).matches(Reply::succeeded);
        return metrics.body()
                .lines()
                .filter(line -> line.startsWith(name + "{") || line.startsWith(name + " "))
                .filter(line ->
                        Stream.of(labels).allMatch(label -> line.contains(label.replaceFirst("=", "=\"") + '"')))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    /** Asks the management port cheaply enough to do so twenty times a second. */
    Reply poll(String path) {
        return Http.send(HttpRequest.newBuilder(URI.create(ORIGIN + ":" + managementPort + path))
                .timeout(Http.TIMEOUT)
                .build());
    }

    /** All that a service needs to listen here and use these servers. */
    Map<String, String> settings(Database database, String redisUri) {
        Map<String, String> settings = new HashMap<>(Credentials.settings());
        settings.putAll(Patience.SETTINGS);
        settings.put("quarkus.http.host", Ports.HOST);
        settings.put("quarkus.http.port", Integer.toString(httpPort));
        settings.put("quarkus.management.host", Ports.HOST);
        settings.put("quarkus.management.port", Integer.toString(managementPort));
        settings.put("quarkus.datasource.jdbc.url", database.jdbcUrl());
        settings.put("quarkus.datasource.username", database.user());
        settings.put("quarkus.datasource.password", database.password());
        settings.put("quarkus.redis.hosts", redisUri);
        return settings;
    }

    private static RequestSpecification on(int port) {
        // Quarkus has each exchange logged in case it fails, and indenting it costs more than the request.
        RestAssuredConfig config = RestAssured.config();
        config = config.logConfig(config.getLogConfig().enablePrettyPrinting(false));
        return RestAssured.given().config(config).baseUri(ORIGIN).port(port);
    }
}
