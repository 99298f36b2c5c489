package cacheguard.cache.penetration;

import static cacheguard.support.Eventually.eventually;
import static cacheguard.tested.Tested.HOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.matchesPattern;

import cacheguard.Service;
import cacheguard.consistency.Item;
import cacheguard.support.Call;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import io.restassured.specification.RequestSpecification;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Two instances on a Redis with only a password. The tests stand in for a proxy that just one of them trusts. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClientLimitIT {

    private static final int LIMIT = 10;
    private static final int UNLIMITED = 2 * LIMIT;

    private final String password = UUID.randomUUID().toString();

    @AutoClose
    private final RedisServer redis = RedisServer.started("--requirepass", password);

    @AutoClose
    private final PostgresServer postgres = PostgresServer.started();

    private final Database database = postgres.createDatabase();

    @AutoClose
    private final ServiceProcess proxied = instance().with(Service.NAME + ".http.trusted-proxies", "127.0.0.1");

    @AutoClose
    private final ServiceProcess direct = instance().with(Service.NAME + ".http.trusted-proxies", "192.0.2.1");

    private final List<ServiceProcess> instances = List.of(proxied, direct);
    private long lastAbsentId = 1_000_000;

    @BeforeAll
    void start() {
        instances.forEach(ServiceProcess::launch);
        instances.forEach(ServiceProcess::awaitReady);
    }

    @BeforeEach
    void awaitRedis() {
        instances.forEach(instance -> eventually("Redis is in use")
                .until(() -> instance.api().metric(Service.NAME + "_sync_broadcast_up") == 1));
    }

    @Test
    void instancesAddUpTheirCounts() {
        assertThat(allowed(() -> proxied.api().as("roaming"))).isEqualTo(LIMIT);

        assertThat(allowed(() -> direct.api().as("roaming"))).isLessThan(LIMIT);
    }

    @Test
    void withoutRedisEachInstanceCountsForItself() {
        redis.stop();
        try {
            instances.forEach(instance ->
                    assertThat(allowed(() -> instance.api().as("alone"))).isEqualTo(LIMIT));
        } finally {
            redis.start();
        }
    }

    @Test
    void cachedAnswersAreNeitherChargedNorRefused() {
        Supplier<RequestSpecification> reader = () -> proxied.api().as("reader");
        String inL1 = loadedBy(proxied);
        String inL2 = eventually("a copy is in Redis").until(() -> loadedBy(direct), this::inRedis);
        String marked = absentPath();
        Call.get(marked).sendTo(proxied);
        for (int i = 0; i < LIMIT; i++) {
            reader.get().get(inL1).then().statusCode(200);
            reader.get().get(marked).then().statusCode(404);
        }
        reader.get().get(newPath()).then().statusCode(200);

        assertThat(allowed(reader)).isEqualTo(LIMIT);

        reader.get().get(inL1).then().statusCode(200);
        reader.get().get(inL2).then().statusCode(200).header("Cache-Status", endsWith("detail=l2"));
        reader.get().get(marked).then().statusCode(404);
        reader.get().get(absentPath()).then().statusCode(429).header("Retry-After", matchesPattern("[1-9]\\d*"));
    }

    @Test
    void aClientIsItsSubjectOrElseItsAddress() {
        assertThat(allowed(() -> from("203.0.113.1", proxied.api().anonymous())))
                .isEqualTo(LIMIT);
        assertThat(allowed(() -> from("203.0.113.2", proxied.api().anonymous())))
                .isEqualTo(LIMIT);

        assertThat(allowed(() -> from("203.0.113.1", proxied.api().as("ada")))).isEqualTo(LIMIT);
        assertThat(allowed(() -> from("203.0.113.3", proxied.api().as("ada")))).isZero();
        assertThat(allowed(() -> from("203.0.113.1", proxied.api().bearer("not-a-token"))))
                .isZero();
    }

    @Test
    void onlyAConfiguredProxyNamesTheAddress() {
        assertThat(allowed(() -> from("203.0.113.4", direct.api().anonymous()))).isEqualTo(LIMIT);
        assertThat(allowed(() -> from("198.51.100.4", direct.api().anonymous())))
                .isZero();

        // The proxy appends what it saw to what the sender claimed.
        assertThat(allowed(() -> from("198.51.100.4, 203.0.113.5", proxied.api().anonymous())))
                .isEqualTo(LIMIT);
    }

    @Test
    void exemptCallersAreLeftAlone() {
        assertThat(allowed(() -> direct.api().as("storefront"))).isEqualTo(UNLIMITED);
        assertThat(allowed(() -> from("198.51.100.7", proxied.api().anonymous())))
                .isEqualTo(UNLIMITED);
    }

    /** Without a filter, so that each absent key reaches the database. */
    private ServiceProcess instance() {
        return new ServiceProcess(database, redis.uri())
                .with("quarkus.redis.password", password)
                .with(Service.NAME + ".caches." + HOT.name() + ".filter", "false")
                .with(Service.NAME + ".caches." + HOT.name() + ".shared-filter", "false")
                .with(Service.NAME + ".client-limit.empty-reads", Integer.toString(LIMIT))
                .with(Service.NAME + ".client-limit.window", "1h")
                .with(Service.NAME + ".http.exempt-subjects", "storefront")
                .with(Service.NAME + ".http.exempt-addresses", "198.51.100.0/24");
    }

    /** Counts the reads of absent keys that are answered before one is refused. */
    private int allowed(Supplier<RequestSpecification> client) {
        for (int answered = 0; answered < UNLIMITED; answered++) {
            int status = client.get().get(absentPath()).statusCode();
            if (status != 404) {
                assertThat(status).isEqualTo(429);
                return answered;
            }
        }
        return UNLIMITED;
    }

    private String absentPath() {
        return HOT.path(Long.toString(++lastAbsentId));
    }

    private String newPath() {
        return Item.create(HOT, proxied, "Lamp").path();
    }

    private String loadedBy(ServiceProcess instance) {
        String path = newPath();
        assertThat(Call.get(path).sendTo(instance).status()).isEqualTo(200);
        return path;
    }

    private boolean inRedis(String path) {
        String id = path.substring(path.lastIndexOf('/') + 1);
        return redis.command("--no-auth-warning", "-a", password, "KEYS", "*:copy:{" + HOT.name() + ".*:" + id + "}")
                .contains("copy");
    }

    private static RequestSpecification from(String forwardedFor, RequestSpecification request) {
        return request.header("X-Forwarded-For", forwardedFor);
    }
}
