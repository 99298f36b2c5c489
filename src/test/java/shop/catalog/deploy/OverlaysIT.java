package shop.catalog.deploy;

import static cacheguard.support.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import cacheguard.support.Credentials;
import cacheguard.support.Database;
import cacheguard.support.PostgresServer;
import cacheguard.support.RedisServer;
import cacheguard.support.ServiceProcess;
import cacheguard.support.redis.SecuredNode;
import cacheguard.support.redis.SentinelSet;
import io.fabric8.kubernetes.api.model.Container;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starts the service with each overlay's environment, in which only addresses, files and secrets are replaced. */
class OverlaysIT {

    @Test
    void demo(@TempDir Path directory) throws IOException {
        String password = UUID.randomUUID().toString();
        Path users = Files.writeString(
                directory.resolve("users.acl"),
                "user default off\n"
                        + Files.readString(Path.of("redis/server.acl")).strip() + " >" + password);
        try (RedisServer redis = RedisServer.started("--aclfile", users.toString())) {
            assertWorks("overlays/demo", redis.uri(), password, Map.of());
        }
    }

    @Test
    void production() {
        try (SentinelSet redis = new SentinelSet()) {
            assertWorks(
                    "overlays/production",
                    redis.uri(),
                    redis.settings().get("quarkus.redis.password"),
                    Map.of(
                            "QUARKUS_TLS_REDIS_TRUST_STORE_PEM_CERTS",
                            SecuredNode.CERTIFICATE.file(),
                            "QUARKUS_REDIS_MASTER_NAME",
                            redis.settings().get("quarkus.redis.master-name"),
                            "MP_JWT_VERIFY_PUBLICKEY_LOCATION",
                            "NONE"));
        }
    }

    private static void assertWorks(String overlay, String redisUri, String redisPassword, Map<String, String> files) {
        Manifests manifests = Manifests.build(overlay);
        try (PostgresServer postgres = PostgresServer.started()) {
            Database database = postgres.createDatabase();
            Map<String, String> local = Map.of(
                    "QUARKUS_DATASOURCE_JDBC_URL",
                    database.jdbcUrl(),
                    "QUARKUS_DATASOURCE_PASSWORD",
                    database.password(),
                    "QUARKUS_REDIS_HOSTS",
                    redisUri,
                    "QUARKUS_REDIS_PASSWORD",
                    redisPassword,
                    "CATALOG_ADMIN_TOKEN",
                    Credentials.ADMIN_TOKEN);
            Map<String, String> environment = manifests.environment();
            assertThat(environment.keySet()).containsAll(local.keySet()).containsAll(files.keySet());

            try (ServiceProcess service = new ServiceProcess(database, redisUri)
                    .with(environment)
                    .with(local)
                    .with(files)
                    .start()) {
                Container container = manifests.service();
                Stream.of(container.getStartupProbe(), container.getReadinessProbe(), container.getLivenessProbe())
                        .map(probe -> probe.getHttpGet().getPath())
                        .forEach(path ->
                                service.api().management().get(path).then().statusCode(200));
                eventually("the service is logged in to Redis")
                        .until(() -> service.api().metric("catalog_sync_broadcast_up") == 1);
                service.api().admin().get("/admin/caches").then().statusCode(200);
            }
        }
    }
}
